package reduce.spirv.passes;

import java.util.List;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.Op;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Deletes all names and source lines, or all the instructions of a debug or non-semantic set. */
record DropDebugInfo() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    List<Instruction> notes =
        module.instructions().stream().filter(i -> i.isNote() && !i.is(Op.STRING)).toList();
    if (!notes.isEmpty()) {
      edits.add("notes", "", 0.1, draft -> notes.forEach(draft::delete));
    }
    for (Instruction imported : module.globals(Op.EXT_INST_IMPORT)) {
      OperandKind set = Grammar.set(imported.string());
      if (set.isNonSemantic() || set.isDebugInfo()) {
        edits.add(imported, "", 0.2, draft -> draft.delete(imported));
      }
    }
  }
}
