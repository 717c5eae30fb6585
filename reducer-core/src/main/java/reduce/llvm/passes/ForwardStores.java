package reduce.llvm.passes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.model.IrModule;

/** Deletes a load, and gives its users what its block last stored at the same address. */
final class ForwardStores extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Block block : function.blocks()) {
      Map<Operand, Operand> contents = new HashMap<>();
      for (Instruction instruction : block.instructions()) {
        Local id = instruction.id();
        List<Operand> operands = instruction.operation().operands();
        if (instruction.is("store") && operands.size() == 2) {
          contents.put(operands.get(1), operands.get(0));
        }
        Operand stored =
            instruction.is("load") && operands.size() == 1 ? contents.get(operands.get(0)) : null;
        if (stored != null && function.uses().type(id).equals(Optional.of(stored.type()))) {
          edits.add(function, id, "", 0.4, body -> body.replace(id, stored.value()));
        }
      }
    }
  }
}
