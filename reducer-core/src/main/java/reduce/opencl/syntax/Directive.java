package reduce.opencl.syntax;

import java.util.List;

/**
 * A preprocessor line, taken apart.
 *
 * @param name such as {@code define}; for a line marker, its number
 */
public record Directive(String name, List<Token> operands) {
  public static Directive of(Token directive) {
    List<Token> parts = Lexer.fragment(directive.text().substring(1), directive.place());
    return parts.isEmpty()
        ? new Directive("", parts)
        : new Directive(parts.get(0).text(), parts.subList(1, parts.size()));
  }

  public boolean opensConditional() {
    return name.startsWith("if");
  }

  boolean continuesConditional() {
    return name.startsWith("elif") || name.equals("else");
  }

  public boolean closesConditional() {
    return name.equals("endif");
  }

  public boolean isConditional() {
    return opensConditional() || continuesConditional() || closesConditional();
  }

  /** Whether a node is a line of a conditional, which cannot go without the other lines. */
  public static boolean isConditional(Node node) {
    Token first = node.token(node.from());
    return node.is(NodeKind.DIRECTIVE) && first.isDirective() && of(first).isConditional();
  }

  /** The first operand: the name of a macro, or the kind of a pragma. */
  public String subject() {
    return operands.isEmpty() ? "" : operands.get(0).text();
  }
}
