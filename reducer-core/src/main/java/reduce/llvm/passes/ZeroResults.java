package reduce.llvm.passes;

import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Type;
import reduce.llvm.model.IrModule;

/** Deletes an instruction and gives its users zero or one, which fail anew less than poison. */
final class ZeroResults extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction : function.instructions()) {
      Local id = instruction.id();
      Type type = function.uses().type(id).filter(Type::isData).orElse(null);
      if (type != null && instruction.isRemovable()) {
        edits.add(function, id, "zero", 0.8, body -> body.delete(id));
        Constants.one(type)
            .ifPresent(one -> edits.add(function, id, "one", 0.9, body -> body.replace(id, one)));
      }
    }
  }
}
