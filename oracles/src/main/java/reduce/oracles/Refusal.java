package reduce.oracles;

/** Why a reduction cannot go on, in words for the user, with the exit status that goes with it. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  private Refusal(int status, String message) {
    super(message);
    this.status = status;
  }

  /** The input does not fail as asked. */
  public static Refusal doesNotFail(String message) {
    return new Refusal(1, message);
  }

  /** The options are wrong, or the input cannot be read. */
  public static Refusal badInput(String message) {
    return new Refusal(2, message);
  }

  /** A tool is not installed. */
  public static Refusal missingTool(String message) {
    return new Refusal(3, message);
  }

  /** The exit status. */
  public int status() {
    return status;
  }
}
