package reduce.spirv.passes;

import reduce.spirv.analysis.Liveness;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.MessageReferences;

/** Deletes a global variable, a declaration that nothing uses, or a stray instruction. */
record DropUnused(MessageReferences mentions) implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Suspects suspects = new Suspects(mentions, module);
    for (Instruction global : module.globals()) {
      if (global.is(Op.VARIABLE) || isStray(global)) {
        double risk = isAccessed(global, module) ? 0.6 : risk(global, suspects);
        edits.add(global, "", risk, draft -> draft.delete(global));
      }
    }
    for (Instruction unused : Liveness.unused(module)) {
      edits.add(unused, "", risk(unused, suspects), draft -> draft.delete(unused));
      if (!unused.ids().isEmpty() || unused.type() != 0) {
        // The trigger may be among what it alone uses.
        edits.add(
            unused,
            "alone",
            0.3,
            draft -> {
              draft.delete(unused);
              draft.keepDeclarations();
            });
      }
    }
  }

  private static double risk(Instruction global, Suspects suspects) {
    return suspects.of(global) == Suspicion.NONE ? 0.1 : 0.6;
  }

  private static boolean isAccessed(Instruction variable, SpirvModule module) {
    return module.users(variable.result()).stream()
        .anyMatch(user -> module.owner(user).isPresent());
  }

  /** Whether it is none of the things that other passes and the sweep look after. */
  private static boolean isStray(Instruction global) {
    return !(Liveness.isDeclaration(global)
        || global.isAnnotation()
        || global.isNote()
        || global.is(Op.EXTENSION)
        || global.is(Op.CAPABILITY)
        || global.is(Op.MEMORY_MODEL)
        || global.is(Op.ENTRY_POINT));
  }
}
