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

/**
 * Replaces a statement by the body of a lambda or block in it, whose parameters the function takes.
 */
public final class HoistLambdas implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.nodes(NodeKind.LAMBDA).flatMap(lambda -> hoist(lambda).stream());
  }

  private static Optional<Edit<Rewrite>> hoist(Node lambda) {
    Node body = lambda.last();
    return lambda
        .ancestors()
        .filter(node -> node.kind().isStatement() && node.parent().kind().isCompound())
        .findFirst()
        .filter(any -> !body.children().isEmpty())
        .map(
            statement -> {
              List<Splice> splices = new ArrayList<>(Splice.hoist(body, statement));
              body.walk(NodeKind.RETURN)
                  .forEach(r -> splices.add(Splice.delete(r.from(), r.from() + 1)));
              return Rewrite.edit(statement, lambda.id(), 0.3, splices);
            });
  }
}
