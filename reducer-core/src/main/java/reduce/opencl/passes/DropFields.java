package reduce.opencl.passes;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.InitializerLists;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/** Deletes a field that is not used, with its value in every initializer list. */
public final class DropFields implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Map<Node, List<Node>> values = InitializerLists.valuesOfFields(source.tree());
    List<Symbol> unused = source.symbols(Symbol.Role.FIELD).filter(not(Symbol::isUsed)).toList();
    return unused.stream()
        .map(
            field -> {
              List<Splice> splices = new ArrayList<>();
              splices.add(Splice.dropDeclarator(Declarations.declarator(field.name())));
              values
                  .getOrDefault(field.name(), List.of())
                  .forEach(v -> splices.add(Splice.dropItem(v)));
              return Rewrite.edit(field.name(), "", 0.7 / (unused.size() + 1), splices);
            });
  }
}
