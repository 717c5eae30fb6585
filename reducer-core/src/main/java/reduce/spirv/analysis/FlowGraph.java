package reduce.spirv.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.engine.support.Dominators;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;

/** The edges between a function's blocks, their order and their dominators. */
public final class FlowGraph {
  private final Map<Integer, Block> blocks = new HashMap<>();
  private final Map<Integer, List<Integer>> successors = new HashMap<>();
  private final Map<Integer, List<Integer>> predecessors = new HashMap<>();
  private final List<Block> order = new ArrayList<>();
  private final Map<Integer, Integer> ranks = new HashMap<>();
  private @Nullable Dominators dominators;

  private FlowGraph(Function function, boolean followsMerges) {
    function.blocks().forEach(block -> blocks.putIfAbsent(block.id(), block));
    for (Block block : function.blocks()) {
      List<Integer> declared = followsMerges ? block.declaredTargets() : List.of();
      List<Integer> targets =
          Stream.concat(block.targets().stream(), declared.stream())
              .filter(blocks::containsKey)
              .distinct()
              .toList();
      if (successors.putIfAbsent(block.id(), targets) == null) {
        targets.forEach(
            t -> predecessors.computeIfAbsent(t, k -> new ArrayList<>()).add(block.id()));
      }
    }
    if (function.hasBody()) {
      sortFrom(function.blocks().get(0).id());
    }
  }

  /** The edges that a run can take. */
  public static FlowGraph of(Function function) {
    return new FlowGraph(function, false);
  }

  /** Those edges, and one from each header to its merge block and its continue target. */
  public static FlowGraph structural(Function function) {
    return new FlowGraph(function, true);
  }

  private void sortFrom(int entry) {
    Map<Integer, Integer> edgesLeft = new HashMap<>(Map.of(entry, successors(entry).size()));
    Deque<Integer> path = new ArrayDeque<>(List.of(entry));
    while (!path.isEmpty()) {
      int next = edgesLeft.merge(path.element(), -1, Integer::sum);
      if (next < 0) {
        order.add(block(path.pop()));
        continue;
      }
      int successor = successors(path.element()).get(next);
      if (edgesLeft.putIfAbsent(successor, successors(successor).size()) == null) {
        path.push(successor);
      }
    }
    Collections.reverse(order);
    order.forEach(block -> ranks.put(block.id(), ranks.size()));
  }

  public boolean has(int label) {
    return blocks.containsKey(label);
  }

  public Block block(int label) {
    return requireNonNull(blocks.get(label));
  }

  public List<Integer> successors(int label) {
    return successors.getOrDefault(label, List.of());
  }

  /** The distinct blocks that lead to one, reachable or not. */
  public List<Integer> predecessors(int label) {
    return predecessors.getOrDefault(label, List.of());
  }

  /** The reachable blocks in reverse postorder, in which dominators come first. */
  public List<Block> order() {
    return order;
  }

  public boolean reaches(int label) {
    return ranks.containsKey(label);
  }

  /** Whether both blocks are reachable, and the second only through the first. */
  public boolean dominates(int above, int below) {
    return reaches(above) && reaches(below) && dominators().dominates(rank(above), rank(below));
  }

  /** The immediate dominator of a reachable block; of the entry, itself. */
  public int dominator(int label) {
    return order.get(dominators().parent(rank(label))).id();
  }

  /** For each block that can end the function, the fewest edges that it takes. */
  public Map<Integer, Integer> distancesToExit() {
    Map<Integer, Integer> distances = new HashMap<>();
    Deque<Integer> pending = new ArrayDeque<>();
    for (Block block : order) {
      if (successors(block.id()).isEmpty() && !block.endsIn(Op.UNREACHABLE)) {
        distances.put(block.id(), 0);
        pending.add(block.id());
      }
    }
    while (!pending.isEmpty()) {
      int label = pending.remove();
      for (int predecessor : predecessors(label)) {
        if (distances.putIfAbsent(predecessor, distances.getOrDefault(label, 0) + 1) == null) {
          pending.add(predecessor);
        }
      }
    }
    return distances;
  }

  private int rank(int label) {
    return requireNonNull(ranks.get(label));
  }

  private Dominators dominators() {
    if (dominators == null) {
      dominators = new Dominators(order.stream().map(this::predecessorRanks).toList());
    }
    return dominators;
  }

  private int[] predecessorRanks(Block block) {
    return predecessors(block.id()).stream().filter(this::reaches).mapToInt(this::rank).toArray();
  }
}
