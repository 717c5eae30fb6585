package reduce.oracles.failure;

import reduce.engine.Signature;

/** The kinds of failure that are treated in a way of their own. */
public final class Kinds {
  /** The tool refuses an input that is not well formed. */
  public static final String REJECTION = "input rejected";

  /** The tool reports an error in no shape that is known. */
  public static final String ERROR = "error";

  static final String ASSERTION = "assertion";
  static final String UNREACHABLE = "UNREACHABLE";
  static final String EXCEPTION = "uncaught exception";
  static final String FATAL_ERROR = "fatal error";
  static final String OUT_OF_MEMORY = "out of memory";
  static final String SIGNAL = "signal";

  private Kinds() {}

  /** Whether a failure looks like a bug in the tool, and not like a fault of the input. */
  public static boolean isBug(Signature signature) {
    return !signature.kind().equals(REJECTION) && !signature.kind().equals(ERROR);
  }
}
