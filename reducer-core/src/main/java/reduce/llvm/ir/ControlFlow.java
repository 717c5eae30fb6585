package reduce.llvm.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The edges between the blocks of one function, and which blocks dominate which. */
public final class ControlFlow {
  private final Map<Local, List<Local>> successors = new HashMap<>();
  private final Map<Local, List<Local>> predecessors = new HashMap<>();
  private final Set<Local> jumping = new HashSet<>();
  private final List<Local> order = new ArrayList<>();
  private final Map<Local, Integer> ranks = new HashMap<>();
  private final Supplier<int[]> dominators = new Lazy<>(this::immediateDominators);

  ControlFlow(List<Block> blocks) {
    for (Block block : blocks) {
      successors.put(block.id(), block.successors());
      if (block.terminator().is("br") && successors(block.id()).size() == 1) {
        jumping.add(block.id());
      }
      for (Local successor : successors(block.id())) {
        predecessors.computeIfAbsent(successor, unused -> new ArrayList<>(2)).add(block.id());
      }
    }
    if (!blocks.isEmpty()) {
      sortFrom(blocks.get(0).id());
    }
  }

  /** The targets of a block's edges, once for each edge. */
  public List<Local> successors(Local block) {
    return successors.getOrDefault(block, List.of());
  }

  /** The sources of the edges into a block, once for each edge. */
  public List<Local> predecessors(Local block) {
    return predecessors.getOrDefault(block, List.of());
  }

  /** The reachable blocks, each after those that dominate it. */
  public List<Local> reversePostOrder() {
    return order;
  }

  /** Whether one edge enters a block, a plain jump from another. */
  public boolean continuesOneBlock(Local block) {
    List<Local> sources = predecessors(block);
    return sources.size() == 1 && jumping.contains(sources.get(0)) && isReachable(block);
  }

  public boolean isReachable(Local block) {
    return ranks.containsKey(block);
  }

  /** Whether both blocks are reachable, and every path to the second passes the first. */
  public boolean dominates(Local first, Local second) {
    Integer top = ranks.get(first);
    Integer start = ranks.get(second);
    if (top == null || start == null) {
      return false;
    }
    int rank = start;
    while (rank > top) {
      rank = dominators.get()[rank];
    }
    return rank == top;
  }

  private void sortFrom(Local entry) {
    record Visit(Local block, Iterator<Local> unvisited) {}

    Set<Local> seen = new HashSet<>(Set.of(entry));
    Deque<Visit> path = new ArrayDeque<>();
    path.push(new Visit(entry, successors(entry).iterator()));
    while (!path.isEmpty()) {
      if (!path.element().unvisited().hasNext()) {
        order.add(path.pop().block());
      } else {
        Local next = path.element().unvisited().next();
        if (seen.add(next)) {
          path.push(new Visit(next, successors(next).iterator()));
        }
      }
    }
    Collections.reverse(order);
    order.forEach(block -> ranks.put(block, ranks.size()));
  }

  /** By rank, through the iteration of Cooper, Harvey and Kennedy. */
  private int[] immediateDominators() {
    int[] parents = new int[order.size()];
    Arrays.fill(parents, 1, parents.length, -1);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int rank = 1; rank < parents.length; rank++) {
        int parent = -1;
        for (Local predecessor : predecessors(order.get(rank))) {
          int other = ranks.getOrDefault(predecessor, -1);
          if (other >= 0 && parents[other] >= 0) {
            parent = parent < 0 ? other : commonAncestor(parents, parent, other);
          }
        }
        changed |= parents[rank] != parent;
        parents[rank] = parent;
      }
    }
    return parents;
  }

  private static int commonAncestor(int[] parents, int first, int second) {
    int low = Math.min(first, second);
    int high = Math.max(first, second);
    while (low != high) {
      int parent = parents[high];
      high = Math.max(low, parent);
      low = Math.min(low, parent);
    }
    return low;
  }
}
