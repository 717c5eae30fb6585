package reduce.opencl;

import java.util.List;

/**
 * A preprocessor line, taken apart.
 *
 * @param name such as {@code define}; for a line marker, its number
 */
record Directive(String name, List<Token> operands) {
  static Directive of(Token directive) {
    List<Token> parts = Lexer.fragment(directive.text().substring(1));
    return parts.isEmpty()
        ? new Directive("", parts)
        : new Directive(parts.get(0).text(), parts.subList(1, parts.size()));
  }

  boolean opensConditional() {
    return name.startsWith("if");
  }

  boolean continuesConditional() {
    return name.startsWith("elif") || name.equals("else");
  }

  boolean closesConditional() {
    return name.equals("endif");
  }

  boolean isConditional() {
    return opensConditional() || continuesConditional() || closesConditional();
  }

  /** Whether a node is a line of a conditional, which cannot go without the other lines. */
  static boolean isConditional(Node node) {
    Token first = node.token(node.from());
    return node.is(Kind.DIRECTIVE) && first.isDirective() && of(first).isConditional();
  }

  /** The first operand: the name of a macro, or the kind of a pragma. */
  String subject() {
    return operands.isEmpty() ? "" : operands.get(0).text();
  }
}
