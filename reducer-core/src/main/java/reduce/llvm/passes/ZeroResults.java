package reduce.llvm.passes;

import reduce.llvm.model.Constants;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Type;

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
