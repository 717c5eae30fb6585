package reduce.opencl.passes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;

/**
 * Takes a statement out, or else one operation in it, the smallest first. Jumps and statements that
 * hold others come last, since much other code depends on them.
 */
final class TakeOut implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Map<String, Node> operations =
        source
            .expressions()
            .filter(TakeOut::isOperation)
            .collect(toMap(Node::id, node -> node, (outer, inner) -> outer));
    Map<Optional<Node>, List<Edit<Rewrite>>> byStatement =
        Stream.of(new HoistOperands(), new UseParameters())
            .flatMap(
                pass ->
                    pass.edits(source)
                        .filter(edit -> operations.containsKey(edit.node()))
                        .map(edit -> edit(edit.node(), pass.name(), edit.change().splices())))
            .sorted(Comparator.comparingInt(TakeOut::tokensRemovedBy))
            .collect(groupingBy(edit -> statementOf(requireNonNull(operations.get(edit.node())))));
    return source
        .functions()
        .flatMap(function -> function.body().walk())
        .filter(TakeOut::isCode)
        .sorted(
            Comparator.comparing(
                statement -> statement.kind().isCompound() || statement.is(NodeKind.JUMP)))
        .flatMap(
            statement ->
                Stream.concat(
                    Stream.of(edit(statement.id(), "deleted", List.of(deletionOf(statement)))),
                    byStatement.getOrDefault(Optional.of(statement), List.of()).stream()
                        .map(
                            part ->
                                edit(statement.id(), part.variant(), part.change().splices()))));
  }

  private static Edit<Rewrite> edit(String node, String variant, List<Splice> splices) {
    return new Edit<>(node, variant, 1, new Rewrite(splices, Rewrite.Repair.MEND));
  }

  /** It computes a value. Another address, or a variable for a constant, would be new code. */
  private static boolean isOperation(Node expression) {
    return expression.length() > 1
        && !expression.is(NodeKind.PARENTHESES)
        && expression.walk(NodeKind.NAME).findAny().isPresent()
        && (expression.type().isArithmetic() || !expression.type().isKnown())
        && !Expressions.isTarget(Expressions.selection(expression));
  }

  /** A declaration that computes nothing only serves other statements. */
  private static boolean isCode(Node node) {
    return node.kind().isStatement()
        && node.parent().kind().isCompound()
        && switch (node.kind()) {
          case BLOCK, EMPTY, DIRECTIVE, LABELED -> false;
          case DECLARATION -> node.walk(NodeKind.INITIALIZER).findAny().isPresent();
          default -> true;
        };
  }

  private static Splice deletionOf(Node statement) {
    boolean hasValue = statement.is(NodeKind.RETURN) && !statement.children().isEmpty();
    return hasValue && statement.last().type().isArithmetic()
        ? Splice.replace(statement.last(), "0")
        : Splice.dropStatement(statement);
  }

  private static Optional<Node> statementOf(Node expression) {
    return expression.ancestors().filter(TakeOut::isCode).findFirst();
  }

  private static int tokensRemovedBy(Edit<Rewrite> edit) {
    return edit.change().splices().stream().mapToInt(splice -> splice.to() - splice.from()).sum();
  }
}
