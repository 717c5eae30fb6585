package reduce.spirv.passes;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.edit.Draft;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.SpirvModule;

/** Runs a loop's body once: the tests that leave it stay inside, and the back edge leads out. */
record UnrollLoops() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Function function : module.functions()) {
      FlowGraph graph = FlowGraph.of(function);
      for (Block header : graph.order()) {
        graph.predecessors(header.id()).stream()
            .filter(
                l -> graph.dominates(header.id(), l) || header.declaredTargets().indexOf(l) == 1)
            .findFirst()
            .ifPresent(
                latch -> offer(new Loop(function, graph, header, graph.block(latch)), edits));
      }
    }
  }

  private static void offer(Loop loop, Edits edits) {
    loop.exit()
        .ifPresent(
            exit -> edits.add("loop " + loop.header().id(), "", 0.3, d -> loop.unroll(d, exit)));
  }

  private record Loop(Function function, FlowGraph graph, Block header, Block latch) {
    Optional<Integer> exit() {
      return Stream.concat(
              header.declaredTargets().stream().limit(1).filter(graph::has),
              graph.successors(header.id()).stream().filter(s -> !graph.dominates(s, latch.id())))
          .findFirst();
    }

    void unroll(Draft draft, int exit) {
      header.merge().filter(merge -> merge.is(Op.LOOP_MERGE)).ifPresent(draft::delete);
      for (int leaving : graph.predecessors(exit)) {
        List<Integer> ways = graph.successors(leaving);
        if (ways.size() == 2 && graph.dominates(header.id(), leaving)) {
          draft.jump(function, graph.block(leaving), ways.get(1 - ways.indexOf(exit)));
        }
      }
      draft.jump(function, latch, exit);
    }
  }
}
