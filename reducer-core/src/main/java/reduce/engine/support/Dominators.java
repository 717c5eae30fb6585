package reduce.engine.support;

import java.util.Arrays;
import java.util.List;

/** The dominator tree of nodes numbered in reverse postorder, after Cooper, Harvey and Kennedy. */
public final class Dominators {
  private static final int UNKNOWN = -1;

  private final int[] parents;
  private final int[] sizes;

  /** Places in a preorder of the tree, where each subtree is one range. */
  private final int[] places;

  /** Takes the reachable predecessors of each node. Node 0 is the entry. */
  public Dominators(List<int[]> predecessors) {
    int count = predecessors.size();
    parents = new int[count];
    Arrays.fill(parents, 1, count, UNKNOWN);
    boolean isChanged = true;
    while (isChanged) {
      isChanged = false;
      for (int node = 1; node < count; node++) {
        int parent = commonAncestor(predecessors.get(node));
        isChanged |= parent != parents[node];
        parents[node] = parent;
      }
    }
    sizes = new int[count];
    Arrays.fill(sizes, 1);
    for (int node = count - 1; node > 0; node--) {
      sizes[parents[node]] += sizes[node];
    }
    places = new int[count];
    int[] taken = new int[count];
    for (int node = 1; node < count; node++) {
      places[node] = places[parents[node]] + 1 + taken[parents[node]];
      taken[parents[node]] += sizes[node];
    }
  }

  private int commonAncestor(int[] nodes) {
    int common = UNKNOWN;
    // From the last up, so that many exits from one long chain climb it only once.
    Arrays.sort(nodes);
    for (int i = nodes.length - 1; i >= 0; i--) {
      int other = nodes[i];
      if (parents[other] == UNKNOWN) {
        continue;
      }
      common = common == UNKNOWN ? other : common;
      while (common != other) {
        if (common > other) {
          common = parents[common];
        } else {
          other = parents[other];
        }
      }
    }
    return common;
  }

  /** The immediate dominator of a node; of the entry, itself. */
  public int parent(int node) {
    return parents[node];
  }

  public boolean dominates(int above, int below) {
    return places[above] <= places[below] && places[below] < places[above] + sizes[above];
  }
}
