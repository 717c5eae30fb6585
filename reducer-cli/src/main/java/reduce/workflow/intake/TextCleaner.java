package reduce.workflow.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Undoes what editors, terminals and web pages do to text. */
public final class TextCleaner {
  private static final Pattern TERMINAL_CODE =
      Pattern.compile("\\e(?:\\[[0-?]*[ -/]*[@-~]|\\][^\\a\\e\\n]*(?:\\a|\\e\\\\)|\\([A-Z])");
  private static final Pattern ODD_SPACE = Pattern.compile("[\\h&&[^ \\t]]");
  private static final String ESCAPED_ZERO_WIDTH_SPACE = "&#8203;";
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\x{200B}-\\x{200F}\\x{2060}\\x{FEFF}\\x1A]");
  private static final Pattern CURLY_QUOTE = Pattern.compile("[\\x{201C}\\x{201D}]");

  private TextCleaner() {}

  /** Whether the bytes are text that {@link #clean} would leave alone. Most inputs are. */
  static boolean isPlain(byte[] bytes) {
    for (byte value : bytes) {
      if (!isPlain(value)) {
        return false;
      }
    }
    return !new String(bytes, UTF_8).contains(ESCAPED_ZERO_WIDTH_SPACE);
  }

  private static boolean isPlain(int character) {
    return (character >= ' ' && character <= '~') || character == '\n' || character == '\t';
  }

  public static String clean(byte[] bytes) throws IOException {
    String text = decode(bytes).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', '\n');
    text = text.replace(ESCAPED_ZERO_WIDTH_SPACE, "");
    if (text.chars().allMatch(TextCleaner::isPlain)) {
      return text;
    }
    text = TERMINAL_CODE.matcher(text).replaceAll("");
    text = ODD_SPACE.matcher(text).replaceAll(" ");
    text = INVISIBLE.matcher(text).replaceAll("");
    // Beside straight quotes, curly ones are the author's own.
    return text.contains("\"") ? text : CURLY_QUOTE.matcher(text).replaceAll("\"");
  }

  private static String decode(byte[] bytes) throws IOException {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setByteArray(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      return new String(in.readAllBytes(), in.hasBOM() ? in.getBOMCharsetName() : "UTF-8");
    }
  }
}
