package reduce.oracles.failure;

import java.util.Optional;
import java.util.Set;
import reduce.engine.Signature;

/** The kinds of failure, and what follows from the kind of a signature. */
public final class FailureKinds {
  /** The tool refuses an input that is not well formed. */
  public static final String REJECTION = "input rejected";

  /** The tool reports an error in no shape that is known. */
  public static final String ERROR = "error";

  /** The validator finds fault with a module, which is a bug of the stage that wrote it. */
  public static final String INVALID_SPIRV = "invalid SPIR-V";

  /** A pass has left IR that does not verify. */
  public static final String BROKEN_MODULE = "broken module";

  /** A test script says that the input still fails. */
  public static final String SCRIPT = "script";

  /** The output matches the user's regex, and nothing else is asked of it. */
  public static final String MATCH = "output";

  /** A well-defined kernel compiles, runs, and gives other values than the reference. */
  public static final String WRONG_RESULT = "wrong result";

  /** A kernel that was to be compared has undefined behaviour. */
  public static final String KERNEL_AT_FAULT = "the kernel is at fault";

  /** A comparison has ended with no answer. */
  public static final String NOT_COMPARED = "no compiler is blamed";

  static final String INVALID_PTX = "invalid PTX";
  static final String INVALID_ASSEMBLY = "invalid assembly";
  static final String INTERNAL_ERROR = "internal error";
  static final String ASSERTION = "assertion";
  static final String UNREACHABLE = "UNREACHABLE";
  static final String EXCEPTION = "uncaught exception";
  static final String FATAL_ERROR = "fatal error";

  static final String BAD_MACHINE_CODE = "bad machine code";
  static final String OUT_OF_MEMORY = "out of memory";
  static final String SIGNAL = "signal";

  private static final Set<String> CRASHES =
      Set.of(
          ASSERTION,
          UNREACHABLE,
          EXCEPTION,
          FATAL_ERROR,
          BROKEN_MODULE,
          BAD_MACHINE_CODE,
          SIGNAL,
          Signature.STACK_OVERFLOW);

  private FailureKinds() {}

  /** Whether a failure looks like a bug in the tool, and not like a fault of the input. */
  public static boolean isBug(Signature signature) {
    return !Set.of(REJECTION, ERROR, KERNEL_AT_FAULT, NOT_COMPARED).contains(signature.kind())
        && !UnsupportedInputs.isShownBy(signature);
  }

  /**
   * Whether some code needs an extension, a SPIR-V version or a flag that is not turned on.
   *
   * @param succeedsOtherwise whether the same tools take it with another build or other flags
   */
  public static boolean needsOtherFlags(
      Signature signature, String code, boolean succeedsOtherwise) {
    return UnsupportedInputs.asksForOptIn(signature, code)
        || (succeedsOtherwise && signature.detail().startsWith("Unsupported"));
  }

  /** Whether the tool died, rather than ended with an error. Not every crash is a bug. */
  public static boolean isCrash(Signature signature) {
    return CRASHES.contains(signature.kind()) || signature.kind().endsWith("Sanitizer");
  }

  /** What has ended a tool that printed no message: a signal, or a stack overflow. */
  public static Optional<String> signalOf(Signature signature) {
    if (signature.kind().equals(Signature.STACK_OVERFLOW)) {
      return Optional.of("a stack overflow");
    }
    return Optional.of(signature.detail())
        .filter(name -> signature.kind().equals(SIGNAL) && !name.isEmpty());
  }

  /** Whether the tool could not parse or verify its input. */
  public static boolean meansUnreadableInput(Signature signature) {
    return signature.kind().equals(REJECTION);
  }

  /** Whether the stage that fails only checks a module, so the fault is in what wrote that. */
  public static boolean blamesEarlierStage(Signature signature) {
    return signature.kind().equals(INVALID_SPIRV) || comesFromAssembler(signature);
  }

  /** Whether it is a wrong result, which looks like any other, whatever its cause. */
  public static boolean isWrongResult(Signature signature) {
    return signature.kind().equals(WRONG_RESULT);
  }

  /** Whether a comparison has ended with no answer on the compiler, and has said why. */
  public static boolean isNotCompared(Signature signature) {
    return Set.of(KERNEL_AT_FAULT, NOT_COMPARED).contains(signature.kind());
  }

  /** Whether an assembler has rejected a line of its input. */
  public static boolean comesFromAssembler(Signature signature) {
    return signature.kind().equals(INVALID_PTX) || signature.kind().equals(INVALID_ASSEMBLY);
  }

  /** Whether the tool dies where the fault is, and not in a verifier that runs later. */
  public static boolean hasTellingStack(Signature signature) {
    return isCrash(signature)
        && !meansBrokenIr(signature)
        && !signature.kind().equals(BAD_MACHINE_CODE);
  }

  /** Whether a pass has left IR that does not verify. */
  public static boolean meansBrokenIr(Signature signature) {
    return signature.kind().equals(BROKEN_MODULE);
  }

  /** Whether the command is a test script, whose success means that the failure shows. */
  public static boolean comesFromScript(Signature signature) {
    return signature.kind().equals(SCRIPT);
  }

  /** Whether the failure is only that a command which succeeds prints what a regex matches. */
  public static boolean isMatchOfRegex(Signature signature) {
    return signature.kind().equals(MATCH);
  }

  /** Whether the failure shows only when the command is ended at a time limit. */
  public static boolean needsTimeLimit(Signature signature) {
    return signature.isHang();
  }

  /** Whether a signature says so little that any number of bugs could have it. */
  public static boolean isVague(Signature signature) {
    return hasNoMessage(signature) && signature.frames().isEmpty();
  }

  /** The same under another build, where the offsets among its frames have moved. */
  public static boolean isVagueAcrossBuilds(Signature signature) {
    return hasNoMessage(signature) && FrameFilter.among(signature.frames()).isEmpty();
  }

  private static boolean hasNoMessage(Signature signature) {
    return signature.location().isEmpty()
        && (signature.kind().equals(SIGNAL)
            || comesFromScript(signature)
            || signature.detail().isEmpty()
            || signature.detail().startsWith("(exit"));
  }
}
