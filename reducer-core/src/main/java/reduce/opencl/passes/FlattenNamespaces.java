package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/** Moves what a namespace holds out of it, and takes its name off every use. */
public final class FlattenNamespaces implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.nodes(NodeKind.NAMESPACE).map(FlattenNamespaces::flatten);
  }

  private static Edit<Rewrite> flatten(Node namespace) {
    Optional<Symbol> symbol = namespace.child(NodeKind.DECLARED).flatMap(Node::symbol);
    List<Node> openings =
        symbol
            .map(named -> named.names().stream().map(Node::parent).toList())
            .orElse(List.of(namespace));
    List<Splice> splices = new ArrayList<>();
    for (Node opening : openings) {
      splices.add(Splice.delete(opening.from(), opening.anchor() + 1));
      splices.add(Splice.delete(opening.to() - 1, opening.to()));
    }
    for (Node use : symbol.map(Symbol::uses).orElse(List.of())) {
      splices.add(
          use.token(use.to()).is("::")
              ? Splice.delete(use.anchor(), use.to() + 1)
              : Splice.delete(use.parent()));
    }
    return Rewrite.edit(openings.get(0), "", 0.05, splices);
  }
}
