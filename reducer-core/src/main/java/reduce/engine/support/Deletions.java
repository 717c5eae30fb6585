package reduce.engine.support;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;

/**
 * Collects edits that each delete one of many parts, few of which are needed, and shares out the
 * risk. Each of n parts gets 1/n, or more if the failure's text points at it.
 */
public final class Deletions<C> {
  private static final double MAX_RISK = 0.9;
  private static final double FEW_PARTS = 5;

  private record Deletion<C>(String node, int weight, C change) {}

  private final Deque<Deletion<C>> deletions = new ArrayDeque<>();
  private final Map<Integer, Integer> countsByWeight = new HashMap<>();

  /**
   * Scales down the fixed risks of many edits, since a failure needs few parts however many there
   * are.
   */
  public static double crowding(int edits) {
    return Math.min(1, FEW_PARTS / edits);
  }

  /** Adds an edit. All parts of one weight divide that share of the risk between them. */
  public void add(String node, int weight, C change) {
    deletions.push(new Deletion<>(node, weight, change));
    countsByWeight.merge(weight, 1, Integer::sum);
  }

  /** The edits, from the last one added to the first, so that users go before what they use. */
  public Stream<Edit<C>> lastFirst() {
    double total = countsByWeight.keySet().stream().mapToInt(Integer::intValue).sum();
    return deletions.stream()
        .map(d -> new Edit<>(d.node(), "", risk(d.weight(), total), d.change()));
  }

  private double risk(int weight, double totalWeight) {
    return Math.min(weight / totalWeight / countsByWeight.getOrDefault(weight, 1), MAX_RISK);
  }
}
