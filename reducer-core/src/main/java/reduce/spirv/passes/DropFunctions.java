package reduce.spirv.passes;

import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.model.Function;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.MessageReferences;

/** Deletes a function, with its calls and entry points. */
record DropFunctions(MessageReferences mentions) implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Suspects suspects = new Suspects(mentions, module);
    ModuleTraits traits = ModuleTraits.of(module);
    for (Function function : module.functions()) {
      if (!traits.isIndispensable(function)) {
        edits.cut(function.head(), suspects.of(function.instructions()), d -> d.delete(function));
      }
    }
  }
}
