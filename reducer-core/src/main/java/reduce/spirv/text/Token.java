package reduce.spirv.text;

import java.util.ArrayList;
import java.util.List;
import reduce.engine.SyntaxException;

/** A word of assembly, or a string without its quotes and escapes. */
record Token(String text, boolean isString, int line) {
  boolean startsWith(char first) {
    return !isString && text.charAt(0) == first;
  }

  /** The enumerants that start with Op, such as OpenCL, go on in lower case. */
  boolean isOpcode() {
    return !isString
        && text.length() > 2
        && text.startsWith("Op")
        && Character.isUpperCase(text.charAt(2));
  }

  SyntaxException error(String problem) {
    return new SyntaxException(line, problem);
  }

  static List<Token> split(String text) throws SyntaxException {
    List<Token> tokens = new ArrayList<>();
    int line = 1;
    int at = 0;
    while (at < text.length()) {
      int start = at;
      char next = text.charAt(at++);
      if (next == ';') {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
      } else if (next == '"') {
        StringBuilder string = new StringBuilder();
        at = readString(text, at, string, line);
        tokens.add(new Token(string.toString(), true, line));
        line += (int) string.chars().filter(c -> c == '\n').count();
      } else if (next == '\n') {
        line++;
      } else if (!endsWord(next)) {
        while (at < text.length() && !endsWord(text.charAt(at))) {
          at++;
        }
        tokens.add(new Token(text.substring(start, at), false, line));
      }
    }
    return tokens;
  }

  private static int readString(String text, int from, StringBuilder string, int line)
      throws SyntaxException {
    int at = from;
    while (at < text.length()) {
      char next = text.charAt(at++);
      if (next == '"') {
        return at;
      }
      string.append(next == '\\' && at < text.length() ? text.charAt(at++) : next);
    }
    throw new SyntaxException(line, "a string has no closing quote");
  }

  private static boolean endsWord(char next) {
    return next == ' ' || next == '\n' || next == '\t' || next == '\r' || next == ';';
  }
}
