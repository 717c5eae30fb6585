package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;

/** Makes one array of a record's unused fields, for a failure that needs only their size. */
public final class MergeFields implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.nodes(NodeKind.RECORD).flatMap(MergeFields::merge);
  }

  private static Stream<Edit<Rewrite>> merge(Node record) {
    List<Node> unused =
        Declarations.fields(record).stream()
            .filter(field -> !field.symbol().orElseThrow().isUsed())
            .toList();
    if (unused.size() < 2) {
      return Stream.empty();
    }
    List<Splice> splices = new ArrayList<>();
    splices.add(Splice.insert(unused.get(0).to(), Lexer.fragment("[" + unused.size() + "]")));
    unused.stream()
        .skip(1)
        .map(Declarations::declarator)
        .map(Splice::dropDeclarator)
        .forEach(splices::add);
    return Stream.of(Rewrite.edit(record, "", 0.6, splices));
  }
}
