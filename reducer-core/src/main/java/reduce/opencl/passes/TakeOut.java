package reduce.opencl.passes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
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
    Map<String, Node> numbers = new HashMap<>();
    source
        .expressions()
        .filter(expression -> expression.length() > 1 && !expression.is(NodeKind.PARENTHESES))
        .filter(expression -> !expression.type().isAddress())
        .forEach(expression -> numbers.put(expression.id(), expression));
    Function<Edit<Rewrite>, Node> target = edit -> requireNonNull(numbers.get(edit.node()));
    Map<Optional<Node>, List<Edit<Rewrite>>> operations =
        Stream.of(new HoistOperands(), new UseParameters())
            .flatMap(pass -> pass.edits(source))
            .filter(edit -> numbers.containsKey(edit.node()))
            .sorted(Comparator.comparingInt(TakeOut::tokensRemovedBy))
            .collect(groupingBy(edit -> statementOf(target.apply(edit))));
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
                        Stream.of(List.of(deletionOf(statement))),
                        operations.getOrDefault(Optional.of(statement), List.of()).stream()
                            .map(edit -> edit.change().splices()))
                    .map(splices -> new Rewrite(splices, Rewrite.Repair.MEND))
                    .map(rewrite -> new Edit<>(statement.id(), "", 1, rewrite)));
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
