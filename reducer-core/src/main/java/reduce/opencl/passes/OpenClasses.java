package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;

/** Makes a class a struct with no access labels, so that any code may use its members. */
public final class OpenClasses implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.nodes(NodeKind.MEMBERS).flatMap(OpenClasses::open);
  }

  private static Stream<Edit<Rewrite>> open(Node members) {
    List<Splice> splices = new ArrayList<>();
    members.children().stream()
        .filter(Declarations::isAccessLabel)
        .map(Splice::delete)
        .forEach(splices::add);
    if (splices.isEmpty()) {
      return Stream.empty();
    }
    if (members.parent().text().equals("class")) {
      splices.add(Splice.respell(members.parent(), "struct"));
    }
    return Stream.of(Rewrite.edit(members, "", 0.02, splices));
  }
}
