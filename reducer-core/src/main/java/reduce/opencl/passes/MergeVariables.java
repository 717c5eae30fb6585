package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/** Uses an earlier variable, or what it points to, in the place of a later one, which then goes. */
public final class MergeVariables implements Pass<Source, Rewrite> {
  /** More would cost many calls, and seldom succeed where these do not. */
  private static final int PARTNERS = 2;

  /** Only the first variables are looked at as partners, since generated code has thousands. */
  private static final int HOSTS = 32;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.functions().flatMap(MergeVariables::merge);
  }

  private static Stream<Edit<Rewrite>> merge(FunctionDefinition function) {
    List<Symbol> variables =
        function
            .node()
            .walk(NodeKind.DECLARED)
            .flatMap(name -> name.symbol().stream())
            .filter(symbol -> symbol.isVariable() && symbol.isUsed())
            .toList();
    List<Edit<Rewrite>> edits = new ArrayList<>();
    for (int i = variables.size() - 1; i > 0; i--) {
      Symbol later = variables.get(i);
      List<Symbol> hosts = variables.subList(0, Math.min(i, HOSTS));
      hosts.stream()
          .filter(earlier -> earlier.type().value().resembles(later.type().value()))
          .limit(PARTNERS)
          .forEach(earlier -> edits.add(replace(later, earlier.name())));
      hosts.stream()
          .filter(
              earlier ->
                  later.is(Symbol.Role.PARAMETER)
                      && later.type().isArithmetic()
                      && later.type().equals(earlier.type().target().value()))
          .limit(1)
          .forEach(pointer -> edits.add(load(later, pointer.name())));
    }
    return edits.stream();
  }

  private static Edit<Rewrite> replace(Symbol variable, Node other) {
    List<Splice> splices =
        variable.uses().stream().map(use -> Splice.replace(use, other.text())).toList();
    return Rewrite.edit(variable.name(), other.id(), 0.5, splices);
  }

  /** Where the address is taken, that of the pointer stands in, since it is private too. */
  private static Edit<Rewrite> load(Symbol variable, Node pointer) {
    List<Splice> splices =
        variable.uses().stream()
            .map(
                use ->
                    new CodeBuilder()
                        .add(use.parent().is(NodeKind.PREFIX, "&") ? "" : "*")
                        .add(pointer.text())
                        .inPlaceOf(use, Precedence.PREFIX))
            .toList();
    return Rewrite.edit(variable.name(), pointer.id(), 0.6, splices);
  }
}
