package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Definition;
import reduce.opencl.syntax.Kind;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/** Uses an earlier parameter or variable in the place of a later one, which is then swept away. */
public final class MergeVariables implements Pass<Source, Rewrite> {
  /** More would cost many calls, and seldom succeed where these do not. */
  private static final int PARTNERS = 2;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.functions().flatMap(MergeVariables::merge);
  }

  private static Stream<Edit<Rewrite>> merge(Definition function) {
    List<Symbol> variables =
        function
            .node()
            .walk(Kind.DECLARED)
            .flatMap(name -> name.symbol().stream())
            .filter(symbol -> symbol.isVariable() && symbol.isUsed())
            .toList();
    List<Edit<Rewrite>> edits = new ArrayList<>();
    for (int i = variables.size() - 1; i > 0; i--) {
      Symbol later = variables.get(i);
      variables.subList(0, i).stream()
          .filter(earlier -> earlier.type().value().resembles(later.type().value()))
          .limit(PARTNERS)
          .forEach(earlier -> edits.add(replace(later, earlier.name())));
    }
    return edits.stream();
  }

  private static Edit<Rewrite> replace(Symbol variable, Node other) {
    List<Splice> splices =
        variable.uses().stream().map(use -> Splice.replace(use, other.text())).toList();
    return Rewrite.edit(variable.name(), other.id(), 0.5, splices);
  }
}
