package reduce.llvm.trace;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.llvm.ir.Symbol;

/** Names and strings without LLVM's quotes and escapes. */
final class QuotedText {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{2}|\\\\)");

  private QuotedText() {}

  static String plain(String spelling) {
    if (spelling.length() < 2 || !spelling.startsWith("\"")) {
      return spelling;
    }
    return ESCAPE
        .matcher(spelling.substring(1, spelling.length() - 1))
        .replaceAll(escape -> Matcher.quoteReplacement(character(escape.group(1))));
  }

  /** A name without its sigil, unless it is only a number. */
  static String plain(Symbol name) {
    return name.isNumbered() ? name.text() : plain(name.text().substring(1));
  }

  private static String character(String code) {
    return code.length() == 1 ? code : Character.toString(Integer.parseInt(code, 16));
  }
}
