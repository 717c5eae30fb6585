package reduce.origin;

/** Finds lines in a text. Each call counts anew, which suits the few that a trace needs. */
public record Lines(String text) {
  /** The line of an offset, from 1. */
  public int at(int offset) {
    int line = 1;
    for (int end = text.indexOf('\n'); end >= 0 && end < offset; line++) {
      end = text.indexOf('\n', end + 1);
    }
    return line;
  }
}
