package reduce.workflow.kinds;

/**
 * Code found in a text.
 *
 * @param line where it starts, counted from 1
 * @param suffix the extension by which tools know its language
 */
public record Excerpt(InputKind kind, int line, String text, String suffix) {
  Excerpt movedDown(int lines) {
    return new Excerpt(kind, line + lines, text, suffix);
  }
}
