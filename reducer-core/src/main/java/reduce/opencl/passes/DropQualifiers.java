package reduce.opencl.passes;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/**
 * Deletes a qualifier everywhere at once, or in one place, and likewise an attribute. Also deletes
 * what a declaration can do without: its initializer, and a prototype's names for its parameters.
 */
public final class DropQualifiers implements Pass<Source, Rewrite> {
  private static final Set<String> NEEDED =
      Keywords.words("typedef using typename class pipe write_only");

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Map<String, List<Node>> qualifiers =
        source
            .tree()
            .walk()
            .filter(node -> node.is(NodeKind.QUALIFIER) || node.is(NodeKind.ATTRIBUTE))
            .filter(not(DropQualifiers::isNeeded))
            .collect(
                groupingBy(node -> Keywords.plain(node.spelling()), LinkedHashMap::new, toList()));
    List<Edit<Rewrite>> edits = new ArrayList<>();
    qualifiers.forEach(
        (word, nodes) -> {
          double risk = word.equals("kernel") || Keywords.isAddressSpace(word) ? 0.25 : 0.08;
          Rewrite all =
              new Rewrite(nodes.stream().map(Splice::delete).toList(), Rewrite.Repair.SWEEP);
          edits.add(new Edit<>(word, "all", risk, all));
          if (nodes.size() > 1) {
            nodes.forEach(node -> edits.add(new Edit<>(word, node.id(), 0.5, delete(node))));
          }
        });
    source
        .nodes(NodeKind.INITIALIZER)
        .forEach(node -> edits.add(new Edit<>(node.id(), "", 0.4, delete(node))));
    source
        .symbols(Symbol.Role.PARAMETER)
        .map(Symbol::name)
        .filter(
            name -> Declarations.owner(name).parent().parent().parent().is(NodeKind.DECLARATION))
        .forEach(name -> edits.add(new Edit<>(name.id(), "", 0.02, delete(name))));
    return edits.stream();
  }

  private static boolean isNeeded(Node qualifier) {
    boolean isOfMember = qualifier.parent().parent().parent().is(NodeKind.MEMBERS);
    return NEEDED.contains(Keywords.plain(qualifier.text()))
        || (isOfMember
            && (qualifier.text().equals("static") || qualifier.text().equals("constexpr")));
  }

  private static Rewrite delete(Node node) {
    return new Rewrite(List.of(Splice.delete(node)), Rewrite.Repair.SWEEP);
  }
}
