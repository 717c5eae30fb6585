package reduce.llvm.passes;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.llvm.model.Block;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Term;
import reduce.llvm.model.Type;
import reduce.llvm.model.Word;

/**
 * Deletes an instruction and gives its users a value that is there already: an operand of its own,
 * what was last stored where it loads from, or the nearest earlier value of its type.
 */
final class ReuseValues extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    Map<Type, Term> parameters = new HashMap<>();
    function.parameters().forEach(p -> parameters.putIfAbsent(p.type(), p.value()));
    for (Block block : function.blocks()) {
      Map<Type, Term> nearest = new HashMap<>(parameters);
      Map<Operand, Operand> stored = new HashMap<>();
      for (Instruction instruction : block.beforeTerminator()) {
        Local id = instruction.id();
        List<Operand> operands = instruction.operation().operands();
        if (instruction.is("store") && operands.size() == 2) {
          stored.put(operands.get(1), operands.get(0));
        }
        Type type = function.uses().type(id).filter(Type::isData).orElse(null);
        if (type == null || instruction.isPad() || hasLifetime(function, id)) {
          continue;
        }
        Set<Term> values = new LinkedHashSet<>();
        Stream<Operand> sources = operands.stream().skip(instruction.operation().isCall() ? 1 : 0);
        Stream<Operand> contents =
            operands.stream()
                .filter(o -> instruction.is("load"))
                .map(stored::get)
                .filter(Objects::nonNull);
        Stream.concat(contents, sources)
            .filter(o -> o.type().equals(type) && !(o.value() instanceof Word))
            .map(Operand::value)
            .filter(value -> !instruction.isPhi() || isAvailable(function, value, block))
            .forEach(values::add);
        Optional.ofNullable(nearest.put(type, id))
            .filter(v -> values.isEmpty())
            .ifPresent(values::add);
        values.forEach(
            value -> edits.add(function, id, value.text(), 0.6, body -> body.replace(id, value)));
      }
    }
  }

  private static boolean hasLifetime(Function function, Local value) {
    return function.uses().users(value).stream()
        .anyMatch(user -> user.operation().isLifetimeMarker());
  }

  private static boolean isAvailable(Function function, Term value, Block block) {
    return function
        .uses()
        .definition(value)
        .map(
            definition -> definition.isTerminator() ? block.id() : function.uses().home(definition))
        .map(home -> !home.equals(block.id()) && function.flow().dominates(home, block.id()))
        .orElse(true);
  }
}
