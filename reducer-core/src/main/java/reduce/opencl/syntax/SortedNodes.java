package reduce.opencl.syntax;

import java.util.List;
import java.util.function.ToIntFunction;

/** Finds nodes in a list that is in the order of the source, which may be very long. */
final class SortedNodes {
  private SortedNodes() {}

  static int countBefore(List<Node> nodes, ToIntFunction<Node> positionOf, int position) {
    int low = 0;
    int high = nodes.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (positionOf.applyAsInt(nodes.get(middle)) < position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
