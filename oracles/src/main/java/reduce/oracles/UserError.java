package reduce.oracles;

/** Why a reduction cannot go on, in words for the user. */
public final class UserError extends RuntimeException {
  /** Where the cause lies. */
  public enum Reason {
    DOES_NOT_FAIL,
    BAD_INPUT,
    MISSING_TOOL
  }

  private final Reason reason;

  private UserError(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public static UserError doesNotFail(String message) {
    return new UserError(Reason.DOES_NOT_FAIL, message);
  }

  /** The options are wrong, or the input cannot be read. */
  public static UserError badInput(String message) {
    return new UserError(Reason.BAD_INPUT, message);
  }

  public static UserError missingTool(String message) {
    return new UserError(Reason.MISSING_TOOL, message);
  }

  public Reason reason() {
    return reason;
  }

  /** The cause, without the advice below it. */
  public String firstLine() {
    return String.valueOf(getMessage()).lines().findFirst().orElse("");
  }
}
