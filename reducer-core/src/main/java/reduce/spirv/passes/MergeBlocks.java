package reduce.spirv.passes;

import java.util.List;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.SpirvModule;

/** Appends a block to its only predecessor. */
record MergeBlocks() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Function function : module.functions()) {
      FlowGraph graph = FlowGraph.of(function);
      for (Block block : graph.order()) {
        List<Integer> predecessors = graph.predecessors(block.id());
        Block above = predecessors.size() == 1 ? graph.block(predecessors.get(0)) : null;
        if (above != null
            && above.endsIn(Op.BRANCH)
            && (above.merge().isEmpty() || block.merge().isEmpty())) {
          edits.add(block.label(), "", 0.15, draft -> draft.absorb(function, block));
        }
      }
    }
  }
}
