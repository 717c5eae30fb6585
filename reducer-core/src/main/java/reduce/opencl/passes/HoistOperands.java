package reduce.opencl.passes;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Type;

/**
 * Replaces an expression by an operand, or by a deeper one where the operand's type does not fit.
 */
public final class HoistOperands implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.expressions().flatMap(HoistOperands::hoist);
  }

  private static Stream<Edit<Rewrite>> hoist(Node whole) {
    if (whole.is(NodeKind.PARENTHESES)
        && Precedence.of(whole.last()) < Precedence.neededAt(whole)) {
      return Stream.empty();
    }
    List<Node> parts = new ArrayList<>(fitting(whole, whole).toList());
    parts.sort(Comparator.comparingInt(part -> -part.length()));
    return parts.stream()
        .map(
            part -> Rewrite.edit(whole, path(part, whole), risk(whole), Splice.hoist(part, whole)));
  }

  private static Stream<Node> fitting(Node node, Node whole) {
    return Expressions.operands(node).stream()
        .filter(
            operand ->
                !operand.is(NodeKind.LITERAL)
                    || whole.is(NodeKind.PARENTHESES)
                    || whole.is(NodeKind.CAST)
                    || isBracedScalar(whole))
        .flatMap(operand -> fits(operand, whole) ? Stream.of(operand) : fitting(operand, whole));
  }

  private static boolean fits(Node part, Node whole) {
    if (whole.is(NodeKind.PARENTHESES) || isBracedScalar(whole)) {
      return true;
    }
    if (Expressions.isDiscarded(whole)) {
      // A statement that does nothing is as good as none, and that has been tried.
      return !Expressions.isPure(part) || Expressions.isPure(whole);
    }
    Type wanted = whole.type().value();
    Type given = part.type().value();
    if (whole.is(NodeKind.LIST) || Expressions.isCallee(whole)) {
      return !wanted.isKnown() && !given.isKnown();
    }
    return wanted.isAddress() ? given.isAddress() || !given.isKnown() : wanted.accepts(given);
  }

  private static double risk(Node whole) {
    return whole.is(NodeKind.PARENTHESES) || isBracedScalar(whole)
        ? 0.02
        : Risks.ofReplacing(whole);
  }

  private static boolean isBracedScalar(Node node) {
    if (!node.is(NodeKind.LIST)
        || node.children().size() != 1
        || !node.parent().is(NodeKind.INITIALIZER)) {
      return false;
    }
    Type type = node.parent().parent().type();
    return type.isArithmetic() || type.is(Type.Shape.POINTER);
  }

  /** Names a part by its place, so that what was learnt about it outlasts edits inside it. */
  private static String path(Node part, Node whole) {
    return Stream.iterate(part, not(whole::equals), Node::parent)
        .map(node -> Integer.toString(node.index()))
        .collect(joining(" "));
  }
}
