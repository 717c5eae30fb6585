package reduce.spirv.passes;

import java.util.List;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Moves a function of one block into its only call. */
record InlineCalls() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    ModuleTraits traits = ModuleTraits.of(module);
    for (Function function : module.functions()) {
      List<Instruction> calls = traits.calls(function);
      if (function.blocks().size() == 1
          && calls.size() == 1
          && !traits.isEntry(function)
          && traits.hasFreeSignature(function)
          && module
              .owner(calls.get(0))
              .filter(caller -> caller.id() != function.id())
              .isPresent()) {
        edits.add(function.head(), "", 0.2, draft -> draft.inline(function));
      }
    }
  }
}
