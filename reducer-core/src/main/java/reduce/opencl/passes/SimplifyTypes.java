package reduce.opencl.passes;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Type;

/**
 * Replaces a type wherever it is named: any by {@code int}, a vector by its scalar, and a record
 * behind pointers by {@code void}.
 */
public final class SimplifyTypes implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Map<String, List<Node>> mentions =
        source
            .nodes(NodeKind.SPECIFIERS)
            .flatMap(specifiers -> Declarations.baseType(specifiers).stream())
            .filter(type -> !type.type().is(Type.Shape.VOID) && !type.spelling().equals("int"))
            .filter(type -> !type.type().is(Type.Shape.OPAQUE))
            .collect(groupingBy(Node::spelling, LinkedHashMap::new, toList()));
    return mentions.values().stream()
        .flatMap(types -> simpler(types).distinct().map(name -> replace(types, name)));
  }

  private static Stream<String> simpler(List<Node> mentions) {
    Type type = mentions.get(0).type();
    if (type.isArithmetic()) {
      return Stream.of("int", type.element().name());
    }
    boolean isOnlyPointedTo =
        mentions.stream()
            .flatMap(mention -> mention.parent().parent().children(NodeKind.DECLARATOR))
            .allMatch(declarator -> declarator.child(NodeKind.POINTER).isPresent());
    return isOnlyPointedTo ? Stream.of("void", "int") : Stream.of("int");
  }

  private static Edit<Rewrite> replace(List<Node> types, String name) {
    List<Splice> splices = types.stream().map(type -> Splice.replace(type, name)).toList();
    Node first = types.get(0);
    String node = first.is(NodeKind.TYPE_NAME) ? first.spelling() : first.id();
    double risk = first.type().is(Type.Shape.SCALAR) ? 0.3 : 0.45;
    return new Edit<>(node, name, risk, new Rewrite(splices, Rewrite.Repair.SWEEP));
  }
}
