package reduce.oracles.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a stack trace as LLVM, a sanitizer or gdb prints it. */
final class Frames {
  /** A frame's function, or else its file and offset. */
  private record Shape(Pattern pattern, String format) {
    Shape(String regex, String format) {
      this(Pattern.compile(regex), format);
    }
  }

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("^(?:\\S*/)?([^\\s/(]+)\\((\\+0x\\p{XDigit}+)\\) ?\\[0x.*", "$1$2"),
          new Shape("^\\S+\\((\\w+)\\+0x\\p{XDigit}+\\) ?\\[0x.*", "$1"),
          new Shape("^(?:\\S*/)?([^\\s/(]+)(?:\\(\\))? ?\\[(0x\\p{XDigit}+)]", "$1+$2"),
          // Addresses move from run to run, but by whole pages.
          new Shape("^\\d+ +(\\S+) +0x\\p{XDigit}*(\\p{XDigit}{3}) *", "$1+0x$2"),
          new Shape("^\\d+ +\\S+ +0x\\p{XDigit}+ (.+)", "$1"),
          new Shape("^ *#\\d+ +0x\\p{XDigit}+ +\\((?:\\S*/)?([^/]+\\+0x\\p{XDigit}+)\\).*", "$1"),
          new Shape(
              "^#\\d+ +0x\\p{XDigit}*(\\p{XDigit}{3}) in \\?\\? \\(\\)(?: from (?:\\S*/)?(.*))?",
              "$2+0x$1"),
          new Shape("^ *#\\d+ +(?:0x\\p{XDigit}+ (?:in )?)?(.+)", "$1"));

  /** The handling of the failure, which lies above its cause. */
  private static final Pattern MACHINERY =
      Pattern.compile(
          "^(?:libc[.-]|libpthread|libstdc\\+\\+|libgcc|libsystem|<signal|_*(?:GI_|pthread_kill|assert|restore_rt|cxa_|cxxabi|gnu_cxx::__verbose|[amt]san_|interceptor_|nl_load|sigtramp)"
              + "|(?:raise|gsignal|abort|std::terminate|std::__throw\\w+|SignalHandler|CrashRecoverySignalHandler)$"
              + "|llvm::(?:sys::|llvm_unreachable_internal|report_fatal_error))");

  private static final Pattern MANGLED_PART = Pattern.compile("\\G(\\d{1,3})");
  private static final int HANDLER_DEPTH = 16;
  private static final int UNNAMED_IN_HANDLER = 4;

  private Frames() {}

  /** The frames of the first trace in an output, from the failure's cause outward. */
  static List<String> in(String output) {
    List<String> frames = new ArrayList<>();
    for (String line : output.lines().toList()) {
      Optional<String> frame =
          line.contains("0x") || line.startsWith("#") ? frame(line) : Optional.empty();
      frame.ifPresent(frames::add);
      if (line.isBlank() && !frames.isEmpty()) {
        break;
      }
    }
    return frames.subList(firstOfCause(frames), frames.size());
  }

  /** The handler has frames with no name too, so the cause starts after its last known one. */
  private static int firstOfCause(List<String> frames) {
    int first = 0;
    int unnamedAllowed = UNNAMED_IN_HANDLER;
    for (int at = 0; at < Math.min(frames.size(), HANDLER_DEPTH); at++) {
      String frame = frames.get(at);
      if (MACHINERY.matcher(frame).find()) {
        first = at + 1;
        unnamedAllowed = frame.startsWith("llvm::sys::") ? UNNAMED_IN_HANDLER : 0;
      } else if (!frame.contains("+0x") || unnamedAllowed-- == 0) {
        break;
      }
    }
    return first;
  }

  private static Optional<String> frame(String line) {
    for (Shape shape : SHAPES) {
      Matcher match = shape.pattern().matcher(line);
      if (match.matches()) {
        return Optional.of(functionName(match.replaceFirst(shape.format())));
      }
    }
    return Optional.empty();
  }

  /** A qualified name, with no result type, template arguments or parameters. */
  private static String functionName(String symbol) {
    if (symbol.startsWith("_Z")) {
      return demangled(symbol);
    }
    StringBuilder name = new StringBuilder();
    int depth = 0;
    for (char next : symbol.replace("(anonymous namespace)::", "").toCharArray()) {
      if (depth == 0 && next == '(') {
        break;
      }
      depth += next == '<' && !name.isEmpty() ? 1 : 0;
      if (depth == 0) {
        name.append(next);
      }
      depth -= next == '>' && depth > 0 ? 1 : 0;
    }
    List<String> words = List.of(name.toString().strip().split(" "));
    return words.stream()
        .filter(word -> word.contains("::"))
        .reduce((type, function) -> function)
        .orElse(words.get(0));
  }

  /** The leading names of a mangled symbol: {@code ns::f} for {@code _ZN2ns1fEi}. */
  private static String demangled(String symbol) {
    List<String> parts = new ArrayList<>();
    String rest = symbol.replaceFirst("^_ZN?[KL]?", "");
    for (Matcher length = MANGLED_PART.matcher(rest);
        length.find();
        length = MANGLED_PART.matcher(rest)) {
      int end = Math.min(rest.length(), length.end() + Integer.parseInt(length.group(1)));
      parts.add(rest.substring(length.end(), end));
      rest = symbol.startsWith("_ZN") ? rest.substring(end) : "";
    }
    return parts.isEmpty() ? symbol : String.join("::", parts);
  }
}
