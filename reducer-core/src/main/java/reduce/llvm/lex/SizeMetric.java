package reduce.llvm.lex;

import reduce.engine.Size;

/** The size of a piece of IR. Complexity makes plain constants and types count as progress. */
public final class SizeMetric {
  private static final int REFERENCE = 40;

  private SizeMetric() {}

  public static Size of(String text) {
    long tokens = 0;
    long complexity = 0;
    for (Token token = Token.first(text); token.kind() != Token.Kind.END; token = token.next()) {
      tokens += token.kind() == Token.Kind.LABEL ? 2 : 1;
      complexity += complexity(token);
    }
    return new Size(tokens, complexity, text.length());
  }

  private static int complexity(Token token) {
    return switch (token.kind()) {
      case PERCENT -> REFERENCE;
      case SYMBOL -> REFERENCE + 1;
      case NUMBER -> number(token);
      case STRING -> token.initial() == 'c' ? REFERENCE : 0;
      case WORD -> word(token);
      default -> 0;
    };
  }

  private static int number(Token token) {
    if (token.is("0") || token.is("0.0") || token.is("0.000000e+00")) {
      return 0;
    }
    if (token.is("1") || token.is("1.0") || token.is("1.000000e+00")) {
      return 1;
    }
    int length = token.end() - token.start();
    return length == 1 ? token.initial() - '0' : Math.min(10 + length, REFERENCE);
  }

  private static int word(Token token) {
    if (token.is("external")) {
      return -1; // A declaration is plainer than a variable that is zero.
    } else if (token.is("undef") || token.is("poison")) {
      return 2;
    }
    boolean unusualInteger =
        token.initial() == 'i'
            && Character.isDigit(token.source().charAt(token.end() - 1))
            && !token.is("i32");
    return unusualInteger || token.is("true") || token.is("seq_cst") || token.is("acq_rel") ? 1 : 0;
  }
}
