package reduce.spirv.passes;

import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Deletes a kernel's merge instruction, which no rule requires. */
record DropMergeHints() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    if (!ModuleTraits.of(module).isShader()) {
      module.instructions().stream()
          .filter(Instruction::isMerge)
          .forEach(merge -> edits.add(merge, "", 0.3, draft -> draft.delete(merge)));
    }
  }
}
