package reduce.spirv.passes;

import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Deletes a parameter, and the argument of each call. */
record DropParameters() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Function function : module.functions()) {
      if (ModuleTraits.of(module).hasFreeSignature(function)) {
        for (Instruction parameter : function.parameters()) {
          boolean isUsed =
              !module.users(parameter.result()).stream().allMatch(Instruction::isAnnotation);
          edits.add(parameter, "", isUsed ? 0.4 : 0.08, draft -> draft.dropParameter(parameter));
        }
      }
    }
  }
}
