package reduce.spirv.edit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.spirv.analysis.FlowFault;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.Types;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/**
 * Fits a function to its changed edges: drops the blocks that nothing reaches, and mends merge
 * instructions, phis and the order of blocks. Each only as far as the edges changed, so that a
 * fault that the function had stays.
 */
final class ControlFlowRepair {
  private final Draft draft;
  private final boolean isShader;
  private final Function original;
  private final FlowGraph before;

  private ControlFlowRepair(Draft draft, Function original) {
    this.draft = draft;
    this.isShader = ModuleTraits.of(draft.original).isShader();
    this.original = original;
    this.before = FlowGraph.of(original);
  }

  static SpirvModule run(SpirvModule module, Draft draft) {
    if (draft.reroutedFunctions.isEmpty()) {
      return module;
    }
    return module.mapFunctions(
        function ->
            draft.reroutedFunctions.contains(function.id()) && function.hasBody()
                ? new ControlFlowRepair(draft, draft.originalOf(function)).repair(function)
                : function);
  }

  private Function repair(Function edited) {
    Function function = withoutDeadBlocks(edited.with(map(edited, this::withoutIdleSelection)));
    FlowGraph graph = FlowGraph.of(function);
    function = function.with(map(function, block -> fit(block, graph)));
    return ordered(BlockMerger.run(function, draft));
  }

  private static List<Block> map(Function function, UnaryOperator<Block> change) {
    return function.blocks().stream().map(change).toList();
  }

  private Block withoutIdleSelection(Block block) {
    return block.endsIn(Op.BRANCH) && !before.block(block.id()).endsIn(Op.BRANCH)
        ? block.with(block.instructions().stream().filter(i -> !i.is(Op.SELECTION_MERGE)).toList())
        : block;
  }

  private Function withoutDeadBlocks(Function function) {
    FlowGraph graph = FlowGraph.of(function);
    Map<Integer, Block> kept = new HashMap<>();
    graph.order().forEach(block -> kept.put(block.id(), block));
    Deque<Block> pending = new ArrayDeque<>(isShader ? graph.order() : List.of());
    while (!pending.isEmpty()) {
      // A shader needs its merge blocks and continue targets, even where nothing leads to them.
      Block block = pending.remove();
      List<Integer> declared = block.declaredTargets();
      for (int label : Stream.concat(declared.stream(), block.targets().stream()).toList()) {
        if (graph.has(label) && !kept.containsKey(label)) {
          Block dead = graph.block(label);
          boolean isStub = declared.contains(label) && before.reaches(label);
          kept.put(label, isStub ? stub(dead, declared.indexOf(label) == 0, block.id()) : dead);
          pending.add(requireNonNull(kept.get(label)));
        }
      }
    }
    return function.with(
        function.blocks().stream()
            .map(block -> kept.get(block.id()))
            .filter(Objects::nonNull)
            .toList());
  }

  private Block stub(Block block, boolean isMergeBlock, int header) {
    Instruction end =
        isMergeBlock ? Instruction.of(Op.UNREACHABLE, 0, 0) : Instruction.branch(header);
    return block.with(List.of(draft.idAllocator.keyed(end)));
  }

  private Block fit(Block block, FlowGraph graph) {
    List<Instruction> fitted = new ArrayList<>();
    for (Instruction instruction : block.instructions()) {
      if (instruction.is(Op.PHI)) {
        Optional.of(fitPhi(instruction, block.id(), graph))
            .filter(phi -> !phi.operands().isEmpty())
            .ifPresent(fitted::add);
      } else if (isShader
          || !instruction.isMerge()
          || isStillTrue(instruction, block.id(), graph)) {
        fitted.add(instruction);
      }
    }
    return block.with(fitted);
  }

  /** In a kernel a merge instruction is only a hint, and goes with the construct. */
  private boolean isStillTrue(Instruction merge, int header, FlowGraph graph) {
    return Block.declaredTargets(merge).stream().allMatch(l -> graph.has(l) || !before.has(l))
        && (merge.is(Op.SELECTION_MERGE) || loops(header, graph) || !loops(header, before));
  }

  private static boolean loops(int header, FlowGraph graph) {
    return graph.predecessors(header).stream().anyMatch(latch -> graph.dominates(header, latch));
  }

  private Instruction fitPhi(Instruction phi, int label, FlowGraph graph) {
    Set<Integer> old = new HashSet<>(before.predecessors(label));
    Set<Integer> now = new HashSet<>(graph.predecessors(label));
    List<Operand> pairs = new ArrayList<>();
    for (int i = 0; i + 1 < phi.operands().size(); i += 2) {
      int parent = phi.word(i + 1);
      boolean isGone =
          old.contains(parent) ? !now.contains(parent) : before.has(parent) && !graph.has(parent);
      if (!isGone) {
        pairs.addAll(phi.operands().subList(i, i + 2));
      }
    }
    for (int parent : graph.predecessors(label)) {
      if (!old.contains(parent)) {
        if (!Types.of(draft.original).isPlain(phi.type())) {
          throw new Conflict("no value for a new edge");
        }
        pairs.addAll(
            List.of(Operand.id(draft.declarations.undefined(phi.type())), Operand.id(parent)));
      }
    }
    return phi.withOperands(pairs);
  }

  /** With fewer edges a block has more dominators, and one of those may stand after it. */
  private Function ordered(Function function) {
    if (FlowFault.hasDominatorsFirst(function, FlowGraph.of(function))
        || !FlowFault.hasDominatorsFirst(original, before)) {
      return function;
    }
    FlowGraph graph = isShader ? FlowGraph.structural(function) : FlowGraph.of(function);
    Stream<Block> dead = function.blocks().stream().filter(block -> !graph.reaches(block.id()));
    return function.with(Stream.concat(graph.order().stream(), dead).toList());
  }
}
