package reduce.spirv.passes;

import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.Types;
import reduce.spirv.model.Function;
import reduce.spirv.model.SpirvModule;

/** Makes a function return nothing. */
record DropResults() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Function function : module.functions()) {
      if (!Types.of(module).isVoid(function.returnType())
          && ModuleTraits.of(module).hasFreeSignature(function)) {
        edits.add("result " + function.id(), "", 0.2, draft -> draft.dropResult(function));
      }
    }
  }
}
