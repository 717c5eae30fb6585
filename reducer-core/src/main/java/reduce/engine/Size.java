package reduce.engine;

/**
 * Orders documents from the simplest up.
 *
 * @param tokens the count of tokens, which decides first
 * @param complexity the language's own measure, which lets an edit of equal length be progress
 * @param bytes the length of the text, which decides last
 */
public record Size(long tokens, long complexity, long bytes) implements Comparable<Size> {
  @Override
  public int compareTo(Size other) {
    if (tokens != other.tokens) {
      return Long.compare(tokens, other.tokens);
    }
    return complexity != other.complexity
        ? Long.compare(complexity, other.complexity)
        : Long.compare(bytes, other.bytes);
  }
}
