package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/** Deletes what stands outside functions and is not used: declarations, directives, the unknown. */
public final class DropDeclarations implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<Node> unused =
        source
            .tree()
            .walk()
            .filter(node -> Declarations.isOutermost(node) || node.parent().is(NodeKind.MEMBERS))
            .filter(DropDeclarations::isUnused)
            .toList();
    double risk = 0.5 / (unused.size() + 1);
    return unused.stream()
        .map(node -> Rewrite.edit(node, "", mayBeUsed(node) ? 0.5 : risk, Splice.delete(node)));
  }

  private static boolean mayBeUsed(Node declaration) {
    return Declarations.symbols(declaration).anyMatch(Symbol::isUsed);
  }

  private static boolean isUnused(Node node) {
    return switch (node.kind()) {
      case EMPTY, UNKNOWN -> true;
      case DIRECTIVE -> !Directive.isConditional(node) && !Declarations.isAccessLabel(node);
      case DECLARATION -> Declarations.symbols(node).allMatch(symbol -> canSpare(symbol, node));
      default -> false;
    };
  }

  /** Of several declarations of a symbol, one may be enough. Fields are for {@link DropFields}. */
  private static boolean canSpare(Symbol symbol, Node declaration) {
    boolean isPrimaryTemplate =
        declaration.child(0).is(NodeKind.TEMPLATE_HEAD) && declaration.contains(symbol.name());
    return !symbol.is(Symbol.Role.FIELD)
        && ((symbol.names().size() > 1 && !isPrimaryTemplate)
            || symbol.uses().stream().allMatch(declaration::contains));
  }
}
