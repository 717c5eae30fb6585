package reduce.opencl.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits text into tokens, and loses nothing. Any text will do. */
public final class Lexer {
  private static final String CONTINUATION = "\\\\[ \\t]*+\\r?\\n";
  private static final String COMMENT =
      "//(?:" + CONTINUATION + "|[^\\r\\n])*+|/\\*.*?(?:\\*/|\\z)";
  private static final String SPACE = "(?:[\\s\\uFEFF]++|" + CONTINUATION + "|" + COMMENT + ")*+";
  private static final String QUOTED = "\"(?:\\\\\\r?.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])++'";
  private static final String RAW =
      "(?:u8|[uUL])?R\"(?<delimiter>[^\\s()\"]{0,16})\\(.*?\\)\\k<delimiter>\"";
  private static final String WORD = "[A-Za-z_$\\P{ASCII}][\\w$\\P{ASCII}]*+";
  private static final String NUMBER = "\\.?\\d(?:[eEpP][-+]|[\\w.]|'\\w)*+";
  private static final String SIGN =
      "\\.\\.\\.|<<[<=]?|>>=?|->|::|\\+\\+|--|&&|\\|\\||##|[-+*/%&|^<>=!]=|.";
  private static final String DIRECTIVE =
      "#(?:" + CONTINUATION + "|" + COMMENT + "|" + QUOTED + "|[^\\r\\n])*+";
  private static final Pattern IN_FILE = pattern(DIRECTIVE);
  private static final Pattern IN_LINE = pattern("(?!)");

  /** The sort of each group of the pattern, after that for the space. A raw string has two. */
  private static final List<Token.Sort> SORTS =
      List.of(
          Token.Sort.QUOTED,
          Token.Sort.QUOTED,
          Token.Sort.WORD,
          Token.Sort.NUMBER,
          Token.Sort.QUOTED,
          Token.Sort.DIRECTIVE,
          Token.Sort.SIGN,
          Token.Sort.END);

  private static final Pattern FUSING_SIGNS =
      Pattern.compile("\\+\\+|--|->|&&|\\|\\||<<|::|/[/*]|[-+*/%&|^<>=!]=");
  private static final Set<String> NOT_IN_TEMPLATE_ARGUMENTS =
      Set.of(";", "{", "}", "(", ")", "?", "&&", "||", "=");

  private Lexer() {}

  /** The tokens of a file, the last of which is the end. */
  public static List<Token> file(String text) {
    return lex(IN_FILE, text, Place.start("", 1));
  }

  /** The tokens of a header. The first starts a line, wherever they are put. */
  public static List<Token> header(String name, String text) {
    return lex(IN_FILE, "\n" + text, Place.start(name, 0));
  }

  /** The tokens of a part of a line, in which {@code #} is a sign like any other. */
  public static List<Token> fragment(String text) {
    return fragment(text, null);
  }

  /** The same for a part that stands at a place. */
  static List<Token> fragment(String text, @Nullable Place start) {
    List<Token> tokens = lex(IN_LINE, text, start);
    return tokens.subList(0, tokens.size() - 1);
  }

  /** Whether two tokens would be read as something else with no blank between them. */
  public static boolean wouldFuse(Token left, Token right) {
    if (left.sort() == Token.Sort.SIGN && right.sort() == Token.Sort.SIGN) {
      String seam = left.text().substring(left.text().length() - 1) + right.text().charAt(0);
      return FUSING_SIGNS.matcher(seam).matches();
    }
    return isAlphanumeric(left) && isAlphanumeric(right);
  }

  private static boolean isAlphanumeric(Token token) {
    return token.isWord() || token.sort() == Token.Sort.NUMBER;
  }

  private static Pattern pattern(String directive) {
    String sorts = String.join(")|(", RAW, WORD, NUMBER, QUOTED, directive, SIGN, "\\z");
    return Pattern.compile("(" + SPACE + ")(?:(" + sorts + "))", Pattern.DOTALL);
  }

  private static List<Token> lex(Pattern pattern, String text, @Nullable Place start) {
    List<Token> tokens = new ArrayList<>();
    Map<String, String> shared = new HashMap<>();
    Matcher match = pattern.matcher(text);
    int openAngles = 0;
    int linesPassed = 0;
    int lineEnd = text.indexOf('\n');
    Token.Sort sort = null;
    while (sort != Token.Sort.END && match.find()) {
      int group = 2;
      while (match.start(group) < 0) {
        group++;
      }
      sort = SORTS.get(group - 2);
      String space = shared.computeIfAbsent(match.group(1), same -> same);
      String spelling = shared.computeIfAbsent(match.group(group), same -> same);
      for (; lineEnd >= 0 && lineEnd < match.start(group); linesPassed++) {
        lineEnd = text.indexOf('\n', lineEnd + 1);
      }
      Place place = start == null ? null : start.further(linesPassed, match.start(group));
      if (spelling.equals(">>") && openAngles >= 2) {
        // It closes two lists of template arguments.
        tokens.add(new Token(Token.NEW, sort, ">", space, place));
        tokens.add(new Token(Token.NEW, sort, ">", "", place));
        openAngles -= 2;
      } else {
        tokens.add(new Token(Token.NEW, sort, spelling, space, place));
        openAngles = anglesAfter(spelling, openAngles);
      }
    }
    return tokens;
  }

  private static int anglesAfter(String spelling, int open) {
    return switch (spelling) {
      case "<" -> open + 1;
      case ">" -> Math.max(0, open - 1);
      default -> NOT_IN_TEMPLATE_ARGUMENTS.contains(spelling) ? 0 : open;
    };
  }
}
