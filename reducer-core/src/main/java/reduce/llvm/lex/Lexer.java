package reduce.llvm.lex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.llvm.lex.Token.Kind;

/** Finds the token at an offset, past white space and comments. */
final class Lexer {
  /** Numbers that start with no digit: bits in hexadecimal, infinities and NaNs. */
  private static final Pattern SPELT_NUMBER =
      Pattern.compile("[fsu]0x\\p{XDigit}++|[-+](?:inf|qnan|s?nan\\(\\w++\\))");

  private Lexer() {}

  static Token read(String source, int from) {
    boolean startsLine = from == 0;
    int at = from;
    while (at < source.length()) {
      char c = source.charAt(at);
      if (c == ';') {
        int lineEnd = source.indexOf('\n', at);
        at = lineEnd < 0 ? source.length() : lineEnd;
      } else if (c == '/' && charAt(source, at + 1) == '*') {
        int close = source.indexOf("*/", at + 2);
        if (close < 0) {
          return new Token(source, Kind.BROKEN, at, source.length(), startsLine);
        }
        at = close + 2;
      } else if (c <= ' ') {
        startsLine |= c == '\n';
        at++;
      } else {
        return tokenAt(source, at, startsLine);
      }
    }
    return new Token(source, Kind.END, at, at, true);
  }

  private static Token tokenAt(String source, int start, boolean startsLine) {
    char c = source.charAt(start);
    char second = charAt(source, start + 1);
    boolean hasSigil = "%@!#$^".indexOf(c) >= 0 && (second == '"' || isNameCharacter(second));
    Kind kind;
    int end;
    if (c == '"' || (second == '"' && (hasSigil || c == 'c'))) {
      end = source.indexOf('"', c == '"' ? start + 1 : start + 2) + 1;
      if (end == 0) {
        return new Token(source, Kind.BROKEN, start, source.length(), startsLine);
      }
      kind = hasSigil && c != '!' ? sigilKind(c) : Kind.STRING;
    } else if (hasSigil) {
      end = nameEnd(source, start + 1);
      kind = c == '#' && !isDigit(second) ? Kind.WORD : sigilKind(c);
    } else if (isNameCharacter(c) || c == '+') {
      end = nameEnd(source, start + 1);
      kind = isDigit(c) || ((c == '-' || c == '+') && isDigit(second)) ? Kind.NUMBER : Kind.WORD;
      if (kind == Kind.NUMBER && charAt(source, end) == '+') {
        end = nameEnd(source, end + 1);
      } else if (kind == Kind.WORD && (second == '0' || c == '-' || c == '+')) {
        Matcher number = SPELT_NUMBER.matcher(source).region(start, source.length());
        if (number.lookingAt() && number.end() >= end) {
          kind = Kind.NUMBER;
          end = number.end();
        }
      }
    } else {
      return new Token(source, Kind.PUNCTUATION, start, start + 1, startsLine);
    }
    return charAt(source, end) == ':' && (!hasSigil || c == '$')
        ? new Token(source, Kind.LABEL, start, end + 1, startsLine)
        : new Token(source, kind, start, end, startsLine);
  }

  private static Kind sigilKind(char sigil) {
    return sigil == '%' ? Kind.PERCENT : Kind.SYMBOL;
  }

  private static int nameEnd(String source, int from) {
    int at = from;
    while (isNameCharacter(charAt(source, at))) {
      at++;
    }
    return at;
  }

  private static boolean isNameCharacter(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || isDigit(c)
        || c == '_'
        || c == '.'
        || c == '-'
        || c == '$'
        || c == '\\';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static char charAt(String source, int index) {
    return index < source.length() ? source.charAt(index) : ' ';
  }
}
