package reduce.oracles.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a stack trace as LLVM, a sanitizer or gdb prints it. */
final class Frames {
  /** A frame's function, or else its file and offset. */
  private record Layout(Pattern pattern, String format) {
    Layout(String regex, String format) {
      this(Pattern.compile(regex), format);
    }

    boolean fits(String line) {
      return pattern.matcher(line).matches();
    }

    Frame read(String line) {
      Matcher source = SOURCE.matcher(line);
      return new Frame(
          Symbols.functionName(pattern.matcher(line).replaceFirst(format)),
          source.find() ? source.group(1) : "");
    }
  }

  private static final List<Layout> LAYOUTS =
      List.of(
          new Layout("^(?:\\S*/)?([^\\s/(]+)\\((\\+0x\\p{XDigit}+)\\) ?\\[0x.*", "$1$2"),
          new Layout("^\\S+\\((\\w+)\\+0x\\p{XDigit}+\\) ?\\[0x.*", "$1"),
          new Layout("^(?:\\S*/)?([^\\s/(]+)(?:\\(\\))? ?\\[(0x\\p{XDigit}+)]", "$1+$2"),
          // Addresses move from run to run, but by whole pages.
          new Layout("^\\d+ +(\\S+) +0x\\p{XDigit}*(\\p{XDigit}{3}) *", "$1+0x$2"),
          new Layout("^\\d+ +\\S+ +0x\\p{XDigit}+ (.+)", "$1"),
          new Layout("^ *#\\d+ +0x\\p{XDigit}+ +\\((?:\\S*/)?([^/]+\\+0x\\p{XDigit}+)\\).*", "$1"),
          new Layout(
              "^#\\d+ +0x\\p{XDigit}*(\\p{XDigit}{3}) in \\?\\? \\(\\)(?: from (?:\\S*/)?(.*))?",
              "$2+0x$1"),
          new Layout("^ *#\\d+ +(?:0x\\p{XDigit}+ (?:in )?)?(.+)", "$1"));

  /** The handling of the failure, which lies above its cause. */
  private static final Pattern MACHINERY =
      Pattern.compile(
          "^(?:libc[.-]|libpthread|libstdc\\+\\+|libgcc|libsystem|<signal|_*(?:GI_|pthread_kill|assert|restore_rt|cxa_|cxxabi|gnu_cxx::__verbose|[amt]san_|interceptor_|nl_load|sigtramp)"
              + "|(?:raise|gsignal|abort|std::terminate|std::__throw\\w+|SignalHandler|CrashRecoverySignalHandler)$"
              + "|llvm::(?:sys::|llvm_unreachable_internal|report_fatal_error))");

  private static final Pattern SOURCE = Pattern.compile("[ /]([^\\s/:]+:[1-9]\\d*)(?::\\d+)?$");

  private static final int HANDLER_DEPTH = 16;
  private static final int UNNAMED_IN_HANDLER = 4;

  private Frames() {}

  /** The frames of the first trace in an output, from the failure's cause outward. */
  static List<Frame> in(String output) {
    List<Frame> frames = new ArrayList<>();
    for (String line : output.lines().toList()) {
      layoutOf(line).ifPresent(layout -> frames.add(layout.read(line)));
      if (line.isBlank() && !frames.isEmpty()) {
        break;
      }
    }
    return frames.subList(firstOfCause(frames), frames.size());
  }

  /** The handler has frames with no name too, so the cause starts after its last known one. */
  private static int firstOfCause(List<Frame> frames) {
    int first = 0;
    int unnamedAllowed = UNNAMED_IN_HANDLER;
    for (int at = 0; at < Math.min(frames.size(), HANDLER_DEPTH); at++) {
      String frame = frames.get(at).function();
      if (MACHINERY.matcher(frame).find()) {
        first = at + 1;
        unnamedAllowed = frame.startsWith("llvm::sys::") ? UNNAMED_IN_HANDLER : 0;
      } else if (!frame.contains("+0x") || unnamedAllowed-- == 0) {
        break;
      }
    }
    return first;
  }

  static boolean isFrame(String line) {
    return layoutOf(line).isPresent();
  }

  private static Optional<Layout> layoutOf(String line) {
    return line.contains("0x") || line.startsWith("#")
        ? LAYOUTS.stream().filter(layout -> layout.fits(line)).findFirst()
        : Optional.empty();
  }
}
