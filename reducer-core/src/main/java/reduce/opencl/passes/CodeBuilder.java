package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** New code, put together from text and from nodes of the source. */
final class CodeBuilder {
  private final List<Token> tokens = new ArrayList<>();

  CodeBuilder add(String text) {
    tokens.addAll(Lexer.fragment(text));
    return this;
  }

  CodeBuilder add(Node node) {
    tokens.addAll(node.tokens());
    return this;
  }

  /** Adds an expression, in parentheses unless it binds tighter than an operator. */
  CodeBuilder operand(Node expression, String operator) {
    return operand(expression, Precedence.ofOperator(operator) + 1);
  }

  /** Adds an expression, in parentheses unless it binds at least so tightly. */
  CodeBuilder operand(Node expression, int precedence) {
    return Precedence.of(expression) < precedence
        ? add("(").add(expression).add(")")
        : add(expression);
  }

  List<Token> tokens() {
    return tokens;
  }

  Splice inPlaceOf(Node node) {
    return Splice.replace(node, tokens);
  }

  /** Takes an expression's place, in parentheses if the phrase binds too loosely for it. */
  Splice inPlaceOf(Node expression, int precedence) {
    if (precedence < Precedence.neededAt(expression)) {
      tokens.addAll(0, Lexer.fragment("("));
      add(")");
    }
    return inPlaceOf(expression);
  }
}
