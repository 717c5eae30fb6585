package reduce.spirv.passes;

import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Makes a conditional branch or a switch always take one way. */
record FoldBranches() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Function function : module.functions()) {
      FlowGraph graph = FlowGraph.of(function);
      for (Block block : graph.order()) {
        if (block.endsIn(Op.BRANCH_CONDITIONAL) || block.endsIn(Op.SWITCH)) {
          Instruction branch = block.terminator().orElseThrow();
          for (int target : graph.successors(block.id())) {
            edits.add(branch, "%" + target, 0.45, draft -> draft.jump(function, block, target));
          }
        }
      }
    }
  }
}
