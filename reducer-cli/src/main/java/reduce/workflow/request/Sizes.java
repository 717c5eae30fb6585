package reduce.workflow.request;

import reduce.engine.Size;

/** The size of a text. */
public record Sizes(long lines, long tokens, long bytes) {
  public static Sizes of(String text, Size size) {
    long lines = text.isEmpty() || text.endsWith("\n") ? 0 : 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
    }
    return new Sizes(lines, size.tokens(), size.bytes());
  }
}
