package reduce.oracles;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A document's text holds one byte of its file in each char. So every file is text, and is written
 * back as it was, whatever its encoding.
 */
public final class ByteText {
  private ByteText() {}

  /** The text of a file. */
  public static String asText(byte[] file) {
    return new String(file, ISO_8859_1);
  }

  /** The file of a text. */
  public static byte[] of(String text) {
    return text.getBytes(ISO_8859_1);
  }

  /** A text as people read it, for a terminal or a page. */
  public static String readable(String text) {
    return new String(of(text), UTF_8);
  }
}
