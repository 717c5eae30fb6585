package reduce.opencl.syntax;

import java.util.List;
import java.util.stream.Stream;

/** Tells how an expression is used, and what it does. */
public final class Expressions {
  private Expressions() {}

  static Node withParentheses(Node expression) {
    Node outer = expression;
    while (outer.parent().is(Kind.PARENTHESES)) {
      outer = outer.parent();
    }
    return outer;
  }

  /** Whether nothing takes its value. */
  public static boolean isDiscarded(Node expression) {
    Node outer = withParentheses(expression);
    Node parent = outer.parent();
    return parent.is(Kind.EVALUATION) || (parent.is(Kind.FOR) && parent.child(2).equals(outer));
  }

  public static boolean isCondition(Node expression) {
    Node parent = expression.parent();
    return parent.is(Kind.IF) || (parent.kind().isLoop() && !isDiscarded(expression));
  }

  public static boolean isStep(Node node) {
    return node.is(Kind.POSTFIX) || node.is(Kind.PREFIX, "++") || node.is(Kind.PREFIX, "--");
  }

  /** Whether it is assigned to, stepped, or has its address taken. */
  public static boolean isTarget(Node expression) {
    return isWritten(expression) || withParentheses(expression).parent().is(Kind.PREFIX, "&");
  }

  /** Whether it is assigned to or stepped. */
  public static boolean isWritten(Node expression) {
    Node outer = withParentheses(expression);
    return isStep(outer.parent()) || (outer.parent().is(Kind.ASSIGNMENT) && outer.isFirst());
  }

  /** The largest expression that names a part of the same object: {@code a.b[i]} for {@code a}. */
  public static Node selection(Node object) {
    Node outer = withParentheses(object);
    while (outer.isFirst()
        && !outer.type().is(Type.Shape.POINTER)
        && (outer.parent().is(Kind.MEMBER) || outer.parent().is(Kind.INDEX))) {
      outer = withParentheses(outer.parent());
    }
    return outer;
  }

  /** Whether evaluating a node calls nothing and changes nothing. */
  public static boolean isPure(Node node) {
    return node.walk()
        .noneMatch(
            part ->
                part.is(Kind.CALL)
                    || part.is(Kind.ASSIGNMENT)
                    || part.is(Kind.LAMBDA)
                    || isStep(part));
  }

  /** The expressions directly below one, with those in its argument list. */
  public static List<Node> operands(Node expression) {
    return expression.children().stream()
        .flatMap(child -> child.is(Kind.ARGUMENTS) ? child.children().stream() : Stream.of(child))
        .filter(child -> child.kind().isExpression())
        .filter(child -> !(isCallee(child) && child.is(Kind.NAME)))
        .toList();
  }

  /** Whether it is in a dimension, a case label, or the initializer of a sampler or a constant. */
  public static boolean mustBeConstant(Node expression) {
    Node holder =
        expression
            .ancestors()
            .filter(outer -> !outer.kind().isExpression() && !outer.is(Kind.ARGUMENTS))
            .findFirst()
            .orElse(expression);
    Type initialised = holder.is(Kind.INITIALIZER) ? holder.parent().type() : Type.UNKNOWN;
    return holder.is(Kind.DIMENSION)
        || holder.is(Kind.LABELED)
        || initialised.name().equals("sampler_t")
        || initialised.space().equals("constant");
  }

  public static boolean isCallee(Node expression) {
    return expression.parent().is(Kind.CALL) && expression.isFirst();
  }

  /** Whether it is an argument of a function that the source does not declare. */
  public static boolean isBuiltinArgument(Node expression) {
    Node call = expression.parent().parent();
    return expression.parent().is(Kind.ARGUMENTS)
        && call.is(Kind.CALL)
        && call.child(0).is(Kind.NAME)
        && call.child(0).symbol().isEmpty();
  }
}
