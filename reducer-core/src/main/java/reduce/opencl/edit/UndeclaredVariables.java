package reduce.opencl.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/**
 * Repair: a variable that has lost its declaration but is still used becomes a parameter. Its value
 * then stays unknown, and the optimiser cannot fold away the code that uses it.
 *
 * <p>This class is not public API.
 */
public final class UndeclaredVariables {
  private UndeclaredVariables() {}

  /** Whether a local variable could do without its declaration. */
  @SuppressWarnings("exports") // Only the built-in passes call this.
  public static boolean canAdopt(Symbol variable) {
    return FunctionDefinition.around(variable.name())
        .flatMap(function -> function.parameterFor(variable.type(), "x"))
        .isPresent();
  }

  static Source adopt(Source before, Source after) {
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < after.tokens().size(); i++) {
      positions.put(after.tokens().get(i).id(), i);
    }
    Function<Node, Optional<Integer>> find =
        node -> Optional.ofNullable(positions.get(node.token(node.anchor()).id()));
    List<Splice> splices = new ArrayList<>();
    for (Symbol symbol : before.symbols()) {
      if (!symbol.isVariable() || find.apply(symbol.name()).isPresent()) {
        continue;
      }
      List<Integer> uses = symbol.uses().stream().flatMap(use -> find.apply(use).stream()).toList();
      if (!uses.isEmpty() && symbol.isLocal()) {
        splices.addAll(adoption(after, symbol.type(), before.freshName(symbol.name()), uses));
      }
    }
    return Splicer.apply(after, splices);
  }

  private static List<Splice> adoption(Source after, Type type, String name, List<Integer> uses) {
    List<Splice> splices = new ArrayList<>();
    after
        .tree()
        .innermostAt(uses.get(0))
        .enclosing(NodeKind.BLOCK)
        .flatMap(FunctionDefinition::around)
        .flatMap(function -> function.parameterFor(type, name).map(function::addParameter))
        .ifPresent(splices::addAll);
    if (!splices.isEmpty()) {
      for (int use : uses) {
        splices.add(new Splice(use, use + 1, List.of(after.tokens().get(use).withText(name))));
      }
    }
    return splices;
  }
}
