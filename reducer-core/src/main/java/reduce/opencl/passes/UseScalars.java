package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Builtins;
import reduce.opencl.syntax.ExpressionTypes;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Type;

/**
 * Makes every vector a scalar at once, in the names of builtins too. One type at a time would not
 * do, since a builtin wants as many lanes in each operand.
 */
public final class UseScalars implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<Splice> splices = source.tree().walk().flatMap(UseScalars::scalar).toList();
    return splices.size() < 2
        ? Stream.empty()
        : Stream.of(new Edit<>("vectors", "", 0.5, new Rewrite(splices, Rewrite.Repair.SWEEP)));
  }

  private static Stream<Splice> scalar(Node node) {
    if (node.is(NodeKind.TYPE_NAME) && Keywords.isVector(node.text())) {
      return Stream.of(Splice.respell(node, node.type().element().name()));
    } else if (node.is(NodeKind.MEMBER) && ExpressionTypes.objectOf(node).is(Type.Shape.VECTOR)) {
      return Stream.of(Splice.delete(node.child(0).to(), node.to()));
    } else if (node.is(NodeKind.NAME) && node.symbol().isEmpty()) {
      return Stream.of(Builtins.withoutLanes(node.text()))
          .filter(name -> !name.equals(node.text()))
          .map(name -> Splice.respell(node, name));
    }
    return Stream.empty();
  }
}
