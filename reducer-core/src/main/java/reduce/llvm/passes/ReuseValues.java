package reduce.llvm.passes;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Deletes an instruction and gives its users a value of the same type that is there already: an
 * operand of its own or the first parameter, or else the nearest earlier value.
 */
final class ReuseValues extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    Map<Type, Term> parameters = new HashMap<>();
    function.parameters().forEach(p -> parameters.putIfAbsent(p.type(), p.value()));
    for (Block block : function.blocks()) {
      Map<Type, Term> nearest = new HashMap<>(parameters);
      for (Instruction instruction : block.beforeTerminator()) {
        Local id = instruction.id();
        Type type = function.uses().type(id).filter(Type::isData).orElse(null);
        if (type == null || instruction.isPad() || hasLifetime(function, id)) {
          continue;
        }
        Set<Term> values = new LinkedHashSet<>(usableOperands(function, instruction, type));
        Term earlier = nearest.put(type, id);
        Optional.ofNullable(values.isEmpty() ? earlier : parameters.get(type))
            .ifPresent(values::add);
        for (Term value : values) {
          edits.add(function, id, value.text(), 0.6, body -> body.replace(id, value));
        }
      }
    }
  }

  private static List<Term> usableOperands(Function function, Instruction user, Type type) {
    return user.operation().operands().stream()
        .skip(user.operation().isCall() ? 1 : 0)
        .filter(operand -> operand.type().equals(type) && !(operand.value() instanceof Word))
        .map(Operand::value)
        .filter(
            value -> !user.isPhi() || isKnownOnEntry(function, value, function.uses().home(user)))
        .toList();
  }

  private static boolean isKnownOnEntry(Function function, Term value, Local block) {
    Instruction definition = function.uses().definition(value).orElse(null);
    if (definition == null) {
      return true;
    }
    Local home = function.uses().home(definition);
    return !definition.isTerminator()
        && !home.equals(block)
        && function.flow().dominates(home, block);
  }

  private static boolean hasLifetime(Function function, Local value) {
    return function.uses().users(value).stream()
        .anyMatch(user -> user.operation().isLifetimeMarker());
  }
}
