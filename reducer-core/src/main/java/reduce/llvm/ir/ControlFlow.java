package reduce.llvm.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import reduce.engine.support.Dominators;

/** The edges between the blocks of one function, and which blocks dominate which. */
public final class ControlFlow {
  private final Map<Local, List<Local>> successors = new HashMap<>();
  private final Map<Local, List<Local>> predecessors = new HashMap<>();
  private final Set<Local> jumping = new HashSet<>();
  private final List<Local> order = new ArrayList<>();
  private final Map<Local, Integer> ranks = new HashMap<>();
  private final Supplier<Dominators> dominators =
      new Lazy<>(() -> new Dominators(order.stream().map(this::predecessorRanks).toList()));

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
    Integer above = ranks.get(first);
    Integer below = ranks.get(second);
    return above != null && below != null && dominators.get().dominates(above, below);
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

  private int[] predecessorRanks(Local block) {
    return predecessors(block).stream().filter(this::isReachable).mapToInt(ranks::get).toArray();
  }
}
