package reduce.spirv.passes;

import java.util.List;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Deletes an entry point with its execution modes, and keeps its function. */
record DropEntryPoints() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    ModuleTraits traits = ModuleTraits.of(module);
    List<Instruction> entries = module.globals(Op.ENTRY_POINT);
    for (Instruction entry : entries) {
      if ((traits.mayBeLibrary() || entries.size() > 1) && !traits.isReflected(entry.word(1))) {
        edits.add(entry, "", 0.2, draft -> draft.delete(entry));
      }
    }
  }
}
