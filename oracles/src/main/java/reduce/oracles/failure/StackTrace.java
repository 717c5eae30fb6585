package reduce.oracles.failure;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import reduce.engine.Signature;

/** The frames of a crash that are the tool's own, from its cause outward. */
public final class StackTrace {
  public static final StackTrace NONE = new StackTrace(List.of());

  /** What lies outside one of these is the same in every crash. */
  private static final Pattern OUTERMOST =
      Pattern.compile("PassManager\\w*::[rR]un|^_*libc_start|^_start$|::RunSafely");

  private static final Pattern PLUMBING =
      Pattern.compile(
          "PassModel|Adaptor|AnalysisManager|^llvm::(?:MachineFunctionPass|function_ref)::"
              + "|^spvtools::opt::Pass::Run$|^(?:std::|__|libc[.-]|libstdc\\+\\+)");

  private static final int MOST_LINES = 10;

  /** A function that is further from the crash than this says little of it. */
  private static final int MOST_UNNAMED = 3;

  private final List<Frame> frames;

  private StackTrace(List<Frame> frames) {
    this.frames = frames;
  }

  /** The first trace in the output of a tool or of gdb. */
  public static StackTrace in(String output) {
    // llvm_unreachable ends in its call of abort, so its return address lies outside its symbol.
    boolean isReported = output.contains("UNREACHABLE executed");
    List<Frame> all = Frames.in(Output.withoutColour(output));
    // It is chance which function finds the end of the stack, so only those that repeat count.
    List<String> recursion = FrameSelection.recursion(all.stream().map(Frame::function).toList());
    return new StackTrace(
        all.stream()
            .filter(frame -> recursion.isEmpty() || recursion.contains(frame.function()))
            .dropWhile(frame -> isReported && frame.function().matches("libLLVM.*\\+0x.*"))
            .takeWhile(frame -> !OUTERMOST.matcher(frame.function()).find())
            .filter(frame -> !PLUMBING.matcher(frame.function()).find())
            .filter(frame -> !frame.equals(new Frame("main", "")))
            .toList());
  }

  /** The few frames of a signature, which may end in the name of a pass. */
  static StackTrace of(Signature signature, String pass) {
    return new StackTrace(
        signature.frames().stream()
            .filter(not(pass::equals))
            .map(name -> new Frame(name, ""))
            .toList());
  }

  /** Whether it names no function that could be at fault. */
  boolean isEmpty() {
    return culprit().isEmpty();
  }

  /**
   * The innermost function that is no accessor and, if there are others, neither in a header nor
   * LLVM's.
   */
  Optional<Frame> culprit() {
    Optional<String> name =
        FrameFilter.among(
            frames.stream()
                .sorted(Comparator.comparing(frame -> Frame.isInHeader(frame.source())))
                .map(Frame::name)
                .toList());
    return frames.stream()
        .filter(frame -> name.equals(Optional.of(frame.name())))
        .findFirst()
        .filter(frame -> unnamedInside(frame) <= MOST_UNNAMED);
  }

  /** Whether a function has called one with no name, so that the fault may be there. */
  boolean hidesCalleeOf(Frame caller) {
    int depth = frames.indexOf(caller);
    return depth > 0 && !frames.get(depth - 1).isNamed();
  }

  private long unnamedInside(Frame caller) {
    return frames.subList(0, frames.indexOf(caller)).stream().filter(not(Frame::isNamed)).count();
  }

  /** A line for each function. An endless recursion shows each of its functions once. */
  public String text() {
    Set<Frame> shown = new HashSet<>();
    List<String> lines = new ArrayList<>();
    int unnamed = 0;
    boolean namesCrashSite = frames.stream().limit(MOST_UNNAMED + 1L).anyMatch(Frame::isNamed);
    for (Frame frame : namesCrashSite ? frames : List.<Frame>of()) {
      if (!frame.isNamed()) {
        unnamed++;
      } else if (lines.size() < MOST_LINES && shown.add(frame)) {
        if (unnamed > 0) {
          lines.add(unnamed == 1 ? "[a frame with no symbol]" : "[frames with no symbols]");
        }
        lines.add(frame.name() + (frame.source().isEmpty() ? "" : " at " + frame.source()));
        unnamed = 0;
      }
    }
    return String.join("\n", lines);
  }
}
