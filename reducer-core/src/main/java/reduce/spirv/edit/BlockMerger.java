package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;

/** Appends blocks to their only predecessors. */
final class BlockMerger {
  private final Draft draft;
  private final FlowGraph graph;
  private final Substitution labels = new Substitution();

  private BlockMerger(Draft draft, FlowGraph graph) {
    this.draft = draft;
    this.graph = graph;
  }

  static Function run(Function function, Draft draft) {
    if (draft.absorbedBlocks.isEmpty()) {
      return function;
    }
    BlockMerger merger = new BlockMerger(draft, FlowGraph.of(function));
    List<Block> merged =
        function.blocks().stream()
            .filter(b -> !merger.isAbsorbed(b.id()))
            .map(merger::grow)
            .toList();
    return function.with(
        merged.stream()
            .map(b -> b.with(b.instructions().stream().map(merger.labels::applyTo).toList()))
            .toList());
  }

  /** Other changes in the batch may have given the block other edges. */
  private boolean isAbsorbed(int label) {
    List<Integer> predecessors = graph.predecessors(label);
    return draft.absorbedBlocks.contains(label)
        && predecessors.size() == 1
        && graph.reaches(label)
        && graph.order().get(0).id() != label
        && graph.block(predecessors.get(0)).endsIn(Op.BRANCH);
  }

  private Block grow(Block first) {
    if (next(first) == null) {
      return first;
    }
    List<Instruction> body = new ArrayList<>(first.body());
    List<Instruction> merges = merges(first);
    Block last = first;
    for (Block block = next(first); block != null; block = next(block)) {
      labels.put(block.id(), first.id());
      block.phis().forEach(phi -> draft.substitution.put(phi.result(), phi.word(0)));
      block.body().stream().filter(instruction -> !instruction.is(Op.PHI)).forEach(body::add);
      if (!merges.isEmpty() && block.merge().isPresent()) {
        throw new Conflict("two headers in one block");
      }
      merges = merges.isEmpty() ? merges(block) : merges;
      last = block;
    }
    body.addAll(merges);
    last.terminator().ifPresent(body::add);
    return first.with(body);
  }

  private @Nullable Block next(Block block) {
    List<Integer> successors = graph.successors(block.id());
    return successors.size() == 1 && isAbsorbed(successors.get(0))
        ? graph.block(successors.get(0))
        : null;
  }

  private static List<Instruction> merges(Block block) {
    return block.instructions().stream().filter(Instruction::isMerge).toList();
  }
}
