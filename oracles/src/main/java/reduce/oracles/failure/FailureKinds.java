package reduce.oracles.failure;

import java.util.Set;
import reduce.engine.Signature;

/** The kinds of failure that are treated in a way of their own. */
public final class FailureKinds {
  /** The tool refuses an input that is not well formed. */
  public static final String REJECTION = "input rejected";

  /** The tool reports an error in no shape that is known. */
  public static final String ERROR = "error";

  /** The validator finds fault with a module, which is a bug of the stage that wrote it. */
  public static final String INVALID_SPIRV = "invalid SPIR-V";

  /** A pass has left IR that does not verify. */
  public static final String BROKEN_MODULE = "broken module";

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
    return !signature.kind().equals(REJECTION)
        && !signature.kind().equals(ERROR)
        && !UnsupportedInputs.isShownBy(signature);
  }

  /** Whether the input needs an extension, a SPIR-V version or a flag that is not turned on. */
  public static boolean isDeclaredLimit(Signature signature) {
    return UnsupportedInputs.asksForOptIn(signature);
  }

  /** Whether the tool died, rather than ended with an error. Not every crash is a bug. */
  public static boolean isCrash(Signature signature) {
    return CRASHES.contains(signature.kind()) || signature.kind().endsWith("Sanitizer");
  }
}
