package reduce.spirv.passes;

import java.util.List;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Deletes a case of a switch. */
record DropCases() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Function function : module.functions()) {
      for (Block block : function.blocks()) {
        if (block.endsIn(Op.SWITCH)) {
          Instruction branch = block.terminator().orElseThrow();
          for (List<Operand> literal : literals(branch)) {
            edits.add(
                Edits.name(branch) + " case " + literal.stream().map(Operand::word).toList(),
                "",
                0.2,
                draft -> draft.dropCase(function, branch, literal));
          }
        }
      }
    }
  }

  private static List<List<Operand>> literals(Instruction branch) {
    return branch.cases().stream()
        .map(pair -> pair.subList(0, pair.size() - 1))
        .distinct()
        .toList();
  }
}
