package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Type;

/** Replaces a number, however it is computed, by zero or one. */
public final class UseConstants implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .expressions()
        .filter(UseConstants::isReplaceable)
        .flatMap(
            expression ->
                values(expression).stream()
                    .map(
                        value ->
                            Rewrite.edit(
                                expression,
                                value,
                                Risks.ofReplacing(expression) + (value.contains("1") ? 0.2 : 0.05),
                                Splice.replace(expression, value))));
  }

  private static boolean isReplaceable(Node expression) {
    Type type = expression.type();
    return (type.isArithmetic() || !type.isKnown())
        && !expression.is(NodeKind.LIST)
        && !expression.parent().is(NodeKind.PARENTHESES)
        && !foldsAway(expression)
        && !Expressions.isDiscarded(expression)
        && !Expressions.isCallee(expression)
        && !Expressions.isTarget(expression)
        && Expressions.selection(expression).equals(expression);
  }

  /** Next to a literal, a constant does no more than one in the place of the whole operation. */
  private static boolean foldsAway(Node operand) {
    Node parent = operand.parent();
    return parent.is(NodeKind.BINARY)
        && !operand.is(NodeKind.LITERAL)
        && parent.child(NodeKind.LITERAL).isPresent();
  }

  private static List<String> values(Node expression) {
    if (Expressions.isCondition(expression)) {
      // Hoisting a branch does the same, and no loop is made endless.
      return List.of();
    } else if (expression.parent().is(NodeKind.DIMENSION)) {
      return List.of("1", "2");
    }
    // A parameter does for anything but a literal what a one would do.
    return (expression.is(NodeKind.LITERAL)
            ? Stream.of("0", typed("0", expression), typed("1", expression))
            : Stream.of(typed("0", expression)))
        .distinct()
        .filter(
            value ->
                !expression.is(NodeKind.LITERAL, value) && !expression.is(NodeKind.LITERAL, "0"))
        .toList();
  }

  /** Most builtins are overloaded, and need their argument's type to choose by. */
  private static String typed(String value, Node expression) {
    Type type = expression.type();
    if (!Expressions.isBuiltinArgument(expression)) {
      return value;
    }
    return switch (type.name()) {
      case "float" -> value + ".0f";
      case "double" -> value + ".0";
      case "uint" -> value + "u";
      case "long" -> value + "l";
      case "ulong" -> value + "ul";
      default -> type.is(Type.Shape.VECTOR) ? "(" + type.name() + ")" + value : value;
    };
  }
}
