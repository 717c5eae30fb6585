package reduce.opencl.syntax;

import java.util.List;
import java.util.stream.Stream;

/** Tells how an expression is used, and what it does. */
public final class Expressions {
  private Expressions() {}

  static Node withParentheses(Node expression) {
    Node outer = expression;
    while (outer.parent().is(NodeKind.PARENTHESES)) {
      outer = outer.parent();
    }
    return outer;
  }

  /** Whether nothing takes its value. */
  public static boolean isDiscarded(Node expression) {
    Node outer = withParentheses(expression);
    Node parent = outer.parent();
    return parent.is(NodeKind.EVALUATION)
        || (parent.is(NodeKind.FOR) && parent.child(2).equals(outer));
  }

  public static boolean isCondition(Node expression) {
    Node parent = expression.parent();
    return parent.is(NodeKind.IF) || (parent.kind().isLoop() && !isDiscarded(expression));
  }

  public static boolean isStep(Node node) {
    return node.is(NodeKind.POSTFIX)
        || node.is(NodeKind.PREFIX, "++")
        || node.is(NodeKind.PREFIX, "--");
  }

  /** Whether it is assigned to, stepped, or has its address taken. */
  public static boolean isTarget(Node expression) {
    return isWritten(expression) || withParentheses(expression).parent().is(NodeKind.PREFIX, "&");
  }

  /** Whether it is assigned to or stepped. */
  public static boolean isWritten(Node expression) {
    Node outer = withParentheses(expression);
    return isStep(outer.parent()) || (outer.parent().is(NodeKind.ASSIGNMENT) && outer.isFirst());
  }

  /** The largest expression that names a part of the same object: {@code a.b[i]} for {@code a}. */
  public static Node selection(Node object) {
    Node outer = withParentheses(object);
    while (outer.isFirst()
        && !outer.type().is(Type.Shape.POINTER)
        && (outer.parent().is(NodeKind.MEMBER) || outer.parent().is(NodeKind.INDEX))) {
      outer = withParentheses(outer.parent());
    }
    return outer;
  }

  /** Whether evaluating a node calls nothing and changes nothing. */
  public static boolean isPure(Node node) {
    return node.walk()
        .noneMatch(
            part ->
                part.is(NodeKind.CALL)
                    || part.is(NodeKind.ASSIGNMENT)
                    || part.is(NodeKind.LAMBDA)
                    || isStep(part));
  }

  /** The expressions directly below one, with those in its argument list. */
  public static List<Node> operands(Node expression) {
    return expression.children().stream()
        .flatMap(
            child -> child.is(NodeKind.ARGUMENTS) ? child.children().stream() : Stream.of(child))
        .filter(child -> child.kind().isExpression())
        .filter(child -> !(isCallee(child) && child.is(NodeKind.NAME)))
        .toList();
  }

  /** Whether it is in a dimension, a case label, or the initializer of a sampler or a constant. */
  public static boolean mustBeConstant(Node expression) {
    Node holder =
        expression
            .ancestors()
            .filter(outer -> !outer.kind().isExpression() && !outer.is(NodeKind.ARGUMENTS))
            .findFirst()
            .orElse(expression);
    Type initialised = holder.is(NodeKind.INITIALIZER) ? holder.parent().type() : Type.UNKNOWN;
    return holder.is(NodeKind.DIMENSION)
        || holder.is(NodeKind.LABELED)
        || initialised.name().equals("sampler_t")
        || initialised.space().equals("constant");
  }

  public static boolean isCallee(Node expression) {
    return expression.parent().is(NodeKind.CALL) && expression.isFirst();
  }

  /** Whether it is an argument of a function that the source does not declare. */
  public static boolean isBuiltinArgument(Node expression) {
    Node call = expression.parent().parent();
    return expression.parent().is(NodeKind.ARGUMENTS)
        && call.is(NodeKind.CALL)
        && call.child(0).is(NodeKind.NAME)
        && call.child(0).symbol().isEmpty();
  }
}
