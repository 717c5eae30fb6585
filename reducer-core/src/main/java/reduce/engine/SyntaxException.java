package reduce.engine;

/** Text that a language cannot read. */
public final class SyntaxException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int line;

  /** Reports a problem at a line, counted from 1. */
  public SyntaxException(int line, String problem) {
    super("line " + line + ": " + problem);
    this.line = line;
  }

  /** The line of the problem, counted from 1. */
  public int line() {
    return line;
  }
}
