package reduce.workflow.request;

/** The size of a text. */
public record Sizes(long lines, long tokens, long bytes) {
  public static Sizes of(String text, long tokens) {
    long lines = text.isEmpty() || text.endsWith("\n") ? 0 : 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
    }
    return new Sizes(lines, tokens, text.length());
  }

  /** The same text in a file of another length, such as its binary form. */
  public Sizes inFileOf(byte[] file) {
    return new Sizes(lines, tokens, file.length);
  }
}
