package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.edit.UndeclaredVariables;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/**
 * Deletes a statement that holds no other. Later ones go first, since they use the earlier. A
 * variable that loses its declaration becomes a parameter.
 */
public record DropStatements(Suspects suspects) implements Pass<Source, Rewrite> {
  /** How many statements a failure is expected to need. */
  private static final double NEEDED = 1.5;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<Node> statements =
        new ArrayList<>(source.tree().walk().filter(DropStatements::isDroppable).toList());
    Collections.reverse(statements);
    double risk = NEEDED / (statements.size() + 2);
    return statements.stream()
        .map(
            statement ->
                Rewrite.edit(
                    statement,
                    declaresUsed(statement) ? "used" : "",
                    suspects.areIn(statement) ? Math.min(1, 3 * risk) : risk,
                    Splice.dropStatement(statement)));
  }

  private static boolean isDroppable(Node node) {
    if (!node.kind().isStatement() || !node.parent().kind().isCompound()) {
      return false;
    }
    return switch (node.kind()) {
      case EMPTY -> node.parent().is(NodeKind.BLOCK);
      case DIRECTIVE -> !Directive.isConditional(node);
      case RETURN -> node.children().isEmpty() || !node.parent().parent().is(NodeKind.FUNCTION);
      case DECLARATION ->
          Declarations.symbols(node)
              .allMatch(symbol -> !symbol.isUsed() || UndeclaredVariables.canAdopt(symbol));
      default -> !node.kind().isCompound() || isHollow(node);
    };
  }

  private static boolean isHollow(Node compound) {
    return compound.children().stream()
        .filter(
            child -> child.kind().isStatement() && !(compound.is(NodeKind.FOR) && child.isFirst()))
        .allMatch(
            child -> child.is(NodeKind.EMPTY) || (child.kind().isCompound() && isHollow(child)));
  }

  private static boolean declaresUsed(Node statement) {
    return Declarations.symbols(statement).anyMatch(Symbol::isUsed);
  }
}
