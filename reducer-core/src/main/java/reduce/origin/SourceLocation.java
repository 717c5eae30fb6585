package reduce.origin;

/**
 * A line, and the thing that it belongs to. Texts hold one byte in each char.
 *
 * @param name mangled if the input has it so; empty if nothing there has a name
 * @param file empty for the input's own text
 * @param line counted from 1
 */
public record SourceLocation(Role role, String name, String file, int line) {
  /** What the thing is, or what it is to the spot before it. */
  public enum Role {
    FUNCTION,
    VARIABLE,
    TYPE,
    METADATA,
    DEBUG_INFO,
    /** The function that the one before was inlined in. */
    CALLER,
    /** The macro that the line before expands. */
    MACRO,
    /** The head of the function before, for code whose own line is not recorded. */
    HEAD
  }

  /** A line of the input's own text. */
  public static SourceLocation inInput(Role role, String name, int line) {
    return new SourceLocation(role, name, "", line);
  }

  public boolean isInInput() {
    return file.isEmpty();
  }
}
