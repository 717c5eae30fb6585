package reduce.workflow.prose;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells out the characters that would steer a terminal, or that XML cannot hold. */
public final class Printable {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\t\\n]]");

  private Printable() {}

  /** The text with its tabs and line feeds, and {@code \x1b} for an escape. */
  public static String lines(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(spelled(found.group().charAt(0))));
  }

  public static String line(String text) {
    return lines(text).replace("\n", "\\n").replace("\t", "\\t");
  }

  private static String spelled(char character) {
    String digits = HexFormat.of().toHexDigits(character);
    return character <= 0xff ? "\\x" + digits.substring(2) : "\\u" + digits;
  }
}
