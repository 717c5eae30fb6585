package reduce.chains;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds long chains, in which one kind of thing recurs. A link leads from one such thing to the
 * next, so the second can take the place of the first, and any set of links can go together. The
 * search therefore bisects a chain as it does a list.
 */
public final class Chains {
  /** A shorter chain is left to the passes that know what its parts mean. */
  public static final int LONG = 12;

  public record Link<N>(N from, N to) {}

  private Chains() {}

  /** The links between the members of a path's commonest kind; none if those are few. */
  public static <N> List<Link<N>> linksAlong(List<N> path, Function<N, String> kind) {
    if (path.size() < LONG) {
      return List.of();
    }
    List<N> alike =
        Collections.max(
            path.stream().collect(groupingBy(kind, LinkedHashMap::new, toList())).values(),
            Comparator.comparingInt(List::size));
    return IntStream.range(1, alike.size() < LONG ? 0 : alike.size())
        .mapToObj(i -> new Link<>(alike.get(i - 1), alike.get(i)))
        .toList();
  }

  /**
   * Splits a forest into paths, each of which follows the tallest child down.
   *
   * @param nodes each after its parent
   */
  public static <N> List<List<N>> pathsDown(List<N> nodes, Map<N, N> parents) {
    Map<N, Integer> heights = new HashMap<>();
    Map<N, N> tallestChildren = new HashMap<>();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      N parent = parents.get(nodes.get(i));
      int height = heights.getOrDefault(nodes.get(i), 0) + 1;
      if (parent != null && height > heights.getOrDefault(parent, 0)) {
        heights.put(parent, height);
        tallestChildren.put(parent, nodes.get(i));
      }
    }
    Set<N> followed = new HashSet<>(tallestChildren.values());
    List<List<N>> paths = new ArrayList<>();
    for (N top : nodes) {
      if (!followed.contains(top)) {
        List<N> path = new ArrayList<>();
        for (N node = top; node != null; node = tallestChildren.get(node)) {
          path.add(node);
        }
        paths.add(path);
      }
    }
    return paths;
  }

  /** The risk of deleting one of some links, of which a failure is expected to need one at most. */
  public static double riskAmong(int links) {
    return 0.5 / links;
  }
}
