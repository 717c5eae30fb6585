package reduce.oracles.failure;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.Complaint;

/** Chooses the pass and the frames that tell a failure from others with the same message. */
final class FrameSelection {
  private static final Pattern RUNNING_PASS = Pattern.compile("Running pass ['\"]([^'\"<(]+)");
  private static final Pattern PASS_FRAME =
      Pattern.compile("(\\w+Pass)::\\w+$|(\\w+)::runOn(?:Module|Function|MachineFunction)$");
  private static final Pattern NOT_A_PASS =
      Pattern.compile("Manager|Adaptor|^(?:Machine)?FunctionPass$");

  /** A header, or LLVM's own IR and support code: places that every pass calls. */
  private static final Pattern SHARED_CODE =
      Pattern.compile("\\.(?:h|hpp|inc|tcc):\\d+$|lib[/\\\\](?:IR|Support)[/\\\\]|/bits/");

  private static final Pattern VERIFIED_AFTER = Pattern.compile("^# After (.+)");
  private static final int TOP_FRAMES = 3;
  private static final int DEEP_STACK = 200;
  private static final int REPEATS = 8;

  private FrameSelection() {}

  static boolean needsFrames(Complaint complaint) {
    return switch (complaint.kind()) {
      case FailureKinds.SIGNAL,
          FailureKinds.EXCEPTION,
          FailureKinds.ASSERTION,
          FailureKinds.UNREACHABLE ->
          true;
      default -> complaint.kind().endsWith("Sanitizer");
    };
  }

  /** Whether a complaint names no place, or one that all of the tool calls. */
  static boolean needsCallers(Complaint complaint) {
    return complaint.location().isEmpty() || SHARED_CODE.matcher(complaint.location()).find();
  }

  /** The functions of an endless recursion; empty if the stack is not that of one. */
  static List<String> recursion(List<String> frames) {
    if (frames.size() < DEEP_STACK) {
      return List.of();
    }
    Map<String, Integer> counts = new TreeMap<>();
    frames.forEach(frame -> counts.merge(frame, 1, Integer::sum));
    return counts.keySet().stream()
        .filter(frame -> counts.getOrDefault(frame, 0) >= REPEATS)
        .toList();
  }

  static List<String> of(Complaint complaint, String output, List<String> frames) {
    Stream<String> callers;
    if (complaint.kind().equals(FailureKinds.SIGNAL)) {
      callers = topFrames(frames);
    } else if (needsCallers(complaint)) {
      callers = firstCaller(frames);
    } else {
      callers = failingFunctionAndCaller(frames);
    }
    Optional<String> pass = passIn(complaint.kind(), output).or(() -> passAmong(frames));
    return Stream.concat(callers, pass.stream()).toList();
  }

  /** Accessors alone would make one bug of all their callers. */
  private static Stream<String> topFrames(List<String> frames) {
    List<String> top = frames.stream().limit(TOP_FRAMES).toList();
    return top.stream().allMatch(FrameFilter::isAccessor)
        ? Stream.concat(top.stream(), firstCaller(frames))
        : top.stream();
  }

  /** Whether a complaint is in the tool's own code, and the frames do not name what led there. */
  static boolean lacksNamedCallers(Complaint complaint, List<String> frames) {
    return !needsCallers(complaint) && failingFunctionAndCaller(frames).findAny().isEmpty();
  }

  /** An offset would tell apart two calls in one function, so only names count. */
  private static Stream<String> failingFunctionAndCaller(List<String> frames) {
    return frames.stream()
        .filter(frame -> !FrameFilter.isAccessor(frame))
        .distinct()
        .limit(2)
        .filter(FrameFilter::mayBeBlamed);
  }

  private static Stream<String> firstCaller(List<String> frames) {
    return frames.stream().filter(frame -> !FrameFilter.isAccessor(frame)).limit(1);
  }

  /** The innermost pass that an output names. */
  static Optional<String> passIn(String kind, String output) {
    if (kind.equals(FailureKinds.BAD_MACHINE_CODE)) {
      // The running pass is the verifier, which names the one before it.
      return Output.first("# After ", VERIFIED_AFTER, output, (line, pass) -> pass.group(1));
    }
    return Output.linesWith("Running pass", output)
        .flatMap(line -> line.match(RUNNING_PASS).stream())
        .map(pass -> pass.group(1))
        .reduce((outer, inner) -> inner);
  }

  private static Optional<String> passAmong(List<String> frames) {
    return frames.stream()
        .flatMap(frame -> PASS_FRAME.matcher(frame).results())
        .map(pass -> pass.group(pass.group(1) == null ? 2 : 1))
        .filter(NOT_A_PASS.asPredicate().negate())
        .findFirst();
  }
}
