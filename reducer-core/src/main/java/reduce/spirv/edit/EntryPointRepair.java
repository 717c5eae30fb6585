package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Drops the modes of entry points that are gone, and makes a module with none left a library. */
final class EntryPointRepair {
  private EntryPointRepair() {}

  static SpirvModule run(SpirvModule module, Draft draft) {
    Set<Integer> gone = entryFunctions(draft.original);
    Set<Integer> left = entryFunctions(module);
    gone.removeAll(left);
    if (gone.isEmpty()) {
      return module;
    }
    List<Instruction> kept = new ArrayList<>(module.instructions());
    kept.removeIf(mode -> mode.isExecutionMode() && gone.contains(mode.word(0)));
    if (left.isEmpty() && !ModuleTraits.of(module).has("Linkage")) {
      if (!ModuleTraits.of(draft.original).mayBeLibrary()) {
        throw new Conflict("a shader needs an entry point");
      }
      Instruction linkage =
          Instruction.of(Op.CAPABILITY, 0, 0, Operand.named("Capability", "Linkage"));
      kept.add(0, draft.idAllocator.keyed(linkage));
    }
    return module.with(kept);
  }

  private static Set<Integer> entryFunctions(SpirvModule module) {
    Set<Integer> functions = new HashSet<>();
    module.globals(Op.ENTRY_POINT).forEach(entry -> functions.add(entry.word(1)));
    return functions;
  }
}
