package reduce.spirv.passes;

import reduce.spirv.model.Function;
import reduce.spirv.model.SpirvModule;

/** Makes a function one straight block, since most failures need none of its control flow. */
record FlattenFunctions() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Function function : module.functions()) {
      if (function.blocks().size() > 1) {
        edits.add(function.head(), "", 0.3, draft -> draft.flatten(function));
      }
    }
  }
}
