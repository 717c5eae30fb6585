package reduce.spirv.passes;

import reduce.spirv.analysis.Traits;
import reduce.spirv.model.Function;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.Mentions;

/** Deletes a function, with its calls and entry points. */
record DropFunctions(Mentions mentions) implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Suspects suspects = new Suspects(mentions, module);
    Traits traits = Traits.of(module);
    for (Function function : module.functions()) {
      if (!traits.isIndispensable(function)) {
        edits.cut(function.head(), suspects.of(function.instructions()), d -> d.delete(function));
      }
    }
  }
}
