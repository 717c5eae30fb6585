package reduce.spirv.passes;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.edit.Draft;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.SpirvModule;

/** Leads the edges into an empty block straight to its successor. */
record SkipBlocks() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    boolean isShader = ModuleTraits.of(module).isShader();
    for (Function function : module.functions()) {
      FlowGraph graph = FlowGraph.of(function);
      Set<Integer> declared = new HashSet<>();
      function.blocks().forEach(block -> declared.addAll(block.declaredTargets()));
      for (Block block : graph.order()) {
        int target = block.endsIn(Op.BRANCH) ? block.terminator().orElseThrow().word(0) : 0;
        List<Block> above = graph.predecessors(block.id()).stream().map(graph::block).toList();
        // The cases of a shader's switch have rules for falling into one another.
        if (block.instructions().size() == 1
            && graph.has(target)
            && !above.isEmpty()
            && !declared.contains(block.id())
            && graph.block(target).phis().isEmpty()
            && !(isShader && above.stream().anyMatch(from -> from.endsIn(Op.SWITCH)))) {
          edits.add(
              block.label(), "", 0.3, draft -> skip(draft, function, above, block.id(), target));
        }
      }
    }
  }

  private static void skip(
      Draft draft, Function function, List<Block> above, int label, int target) {
    draft.reroute(function);
    for (Block from : above) {
      draft.update(
          from.terminator().orElseThrow(), old -> old.mapUses(id -> id == label ? target : id));
    }
  }
}
