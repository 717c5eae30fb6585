package reduce.spirv.grammar;

/** Literal strings: bytes from the low end of each word up, ended and padded by zeros. */
public final class Strings {
  private Strings() {}

  /** The words of a text that has one byte in each char. */
  public static int[] encode(String text) {
    int[] words = new int[text.length() / 4 + 1];
    for (int i = 0; i < text.length(); i++) {
      words[i / 4] |= (text.charAt(i) & 0xFF) << (8 * (i % 4));
    }
    return words;
  }

  /** The text up to the first zero. */
  public static String decode(int[] words) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 4 * words.length; i++) {
      int next = (words[i / 4] >>> (8 * (i % 4))) & 0xFF;
      if (next == 0) {
        break;
      }
      text.append((char) next);
    }
    return text.toString();
  }

  /** Whether a word of a well-formed string is its last. */
  public static boolean ends(int word) {
    return word >>> 24 == 0;
  }
}
