package reduce.workflow.intake;

/**
 * Code found in a text.
 *
 * @param line where it starts, counted from 1
 * @param suffix the extension by which tools know its language
 */
record Excerpt(int line, String text, String suffix) {
  static final String IR = ".ll";

  Excerpt movedDown(int lines) {
    return new Excerpt(line + lines, text, suffix);
  }
}
