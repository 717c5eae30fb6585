package reduce.llvm.passes;

import java.util.Optional;
import java.util.Set;
import reduce.llvm.model.Constants;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Operation;
import reduce.llvm.model.Symbol;
import reduce.llvm.model.Type;
import reduce.llvm.model.Types;

/** Puts an addition in the place of a call or load whose result only has to be computed somehow. */
final class PlainProducers extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction : function.instructions()) {
      Local id = instruction.id();
      Type type = function.uses().type(id).orElse(Types.VOID);
      if ((instruction.is("call") || instruction.is("load")) && Constants.one(type).isPresent()) {
        Operand zero = Operand.zero(type);
        Operation sum = Operation.of(type.integerBits() > 0 ? "add" : "fadd", zero, zero);
        Optional<Symbol> callee = instruction.operation().callee();
        edits.add(
            Edits.node(function, id),
            "",
            0.9,
            draft -> {
              draft.update(
                  Function.class,
                  function.name(),
                  f -> f.mapInstructions(i -> i.id().equals(id) ? i.with(sum) : i));
              callee
                  .filter(name -> draft.referrers(Set.of(name)).isEmpty())
                  .ifPresent(draft::remove);
            });
      }
    }
  }
}
