package reduce.spirv.passes;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.MessageReferences;

/** Jumps over a shader's construct, or takes the way of a kernel's branch that ends soonest. */
record DropBlocks(MessageReferences mentions) implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    Suspects suspects = new Suspects(mentions, module);
    boolean isShader = ModuleTraits.of(module).isShader();
    for (Function function : module.functions()) {
      FlowGraph graph = FlowGraph.of(function);
      Map<Integer, Integer> distances = graph.distancesToExit();
      for (Block block : graph.order()) {
        Suspicion suspicion = suspects.of(block.label());
        List<Integer> successors = graph.successors(block.id());
        Instruction merge = block.merge().orElse(null);
        if (isShader && merge != null && distances.containsKey(merge.word(0))) {
          edits.cut(
              block.label(),
              suspicion,
              draft -> {
                draft.delete(merge);
                draft.jump(function, block, merge.word(0));
              });
        } else if (!isShader && successors.size() > 1) {
          int nearest =
              Collections.min(
                  successors,
                  Comparator.comparing(s -> distances.getOrDefault(s, Integer.MAX_VALUE)));
          edits.cut(block.label(), suspicion, draft -> draft.jump(function, block, nearest));
        }
      }
      if (graph.order().size() < function.blocks().size()) {
        edits.cut(function.head(), Suspicion.NONE, draft -> draft.reroute(function));
      }
    }
  }
}
