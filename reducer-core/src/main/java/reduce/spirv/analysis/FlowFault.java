package reduce.spirv.analysis;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;

/** What can be wrong with a function's control flow. An edit may keep a fault, but add none. */
public enum FlowFault {
  BLOCK_BEFORE_DOMINATOR,
  USE_BEFORE_DEFINITION,
  USE_NOT_DOMINATED,
  MISPLACED_MERGE,
  SHARED_MERGE_BLOCK,
  SAME_TARGET_TWICE,
  UNSTRUCTURED,
  /** Valid, but nonsense: an endless loop, or a path into OpUnreachable. */
  NO_WAY_OUT;

  /** The faults of a function with a body. */
  public static Set<FlowFault> of(Function function, boolean isShader) {
    Set<FlowFault> faults = EnumSet.noneOf(FlowFault.class);
    FlowGraph graph = FlowGraph.of(function);
    if (!hasDominatorsFirst(function, graph)) {
      faults.add(BLOCK_BEFORE_DOMINATOR);
    }
    checkUses(function, graph, faults);
    checkBranches(function, faults);
    if (isShader && !StructuredFlowCheck.isSound(function)) {
      faults.add(UNSTRUCTURED);
    }
    Map<Integer, Integer> distances = graph.distancesToExit();
    if (!graph.order().stream().allMatch(block -> distances.containsKey(block.id()))) {
      faults.add(NO_WAY_OUT);
    }
    return faults;
  }

  public static boolean hasDominatorsFirst(Function function, FlowGraph graph) {
    Set<Integer> seen = new HashSet<>();
    for (Block block : function.blocks()) {
      seen.add(block.id());
      if (graph.reaches(block.id()) && !seen.contains(graph.dominator(block.id()))) {
        return false;
      }
    }
    return true;
  }

  private static void checkUses(Function function, FlowGraph graph, Set<FlowFault> faults) {
    Map<Integer, Integer> homes = new HashMap<>();
    for (Block block : function.blocks()) {
      block.instructions().forEach(instruction -> homes.put(instruction.result(), block.id()));
    }
    Set<Integer> seen = new HashSet<>();
    for (Block block : function.blocks()) {
      for (Instruction user : block.instructions()) {
        for (int i = 0; i < user.operands().size(); i++) {
          Integer home = user.operand(i).isId() ? homes.get(user.word(i)) : null;
          // A phi uses its value at the end of the block that it comes from.
          int place = user.is(Op.PHI) ? user.word(i + 1) : block.id();
          if (home != null && graph.reaches(place) && !graph.dominates(home, place)) {
            faults.add(USE_NOT_DOMINATED);
          }
          if (home != null && !user.is(Op.PHI) && !seen.contains(user.word(i))) {
            faults.add(USE_BEFORE_DEFINITION);
          }
        }
        seen.add(user.result());
      }
    }
  }

  private static void checkBranches(Function function, Set<FlowFault> faults) {
    Set<Integer> mergeBlocks = new HashSet<>();
    for (Block block : function.blocks()) {
      boolean isConditional = block.endsIn(Op.BRANCH_CONDITIONAL);
      if (isConditional && block.targets().size() == 1) {
        faults.add(SAME_TARGET_TWICE);
      }
      Instruction merge = block.merge().orElse(null);
      if (merge == null) {
        continue;
      }
      if (!mergeBlocks.add(merge.word(0))) {
        faults.add(SHARED_MERGE_BLOCK);
      }
      boolean isLoop = merge.is(Op.LOOP_MERGE);
      if (merge.word(0) == block.id()
          || (isLoop && merge.word(0) == merge.word(1))
          || !(isConditional || block.endsIn(isLoop ? Op.BRANCH : Op.SWITCH))) {
        faults.add(MISPLACED_MERGE);
      }
    }
  }
}
