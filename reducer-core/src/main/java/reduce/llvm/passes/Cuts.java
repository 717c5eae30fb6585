package reduce.llvm.passes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;

/**
 * Collects edits that each cut one of many parts, few of which are needed, and shares out the risk.
 */
final class Cuts {
  /** How strongly the failure's text points at a part. */
  enum Suspicion {
    NONE(1),
    HOLDS_SUSPECT(5),
    NAMED(12);

    /** The share of the risk that all such parts have between them. */
    private final double weight;

    Suspicion(double weight) {
      this.weight = weight;
    }

    static Suspicion of(boolean holdsSuspect) {
      return holdsSuspect ? HOLDS_SUSPECT : NONE;
    }
  }

  private record Cut(String node, Suspicion suspicion, Change change) {}

  private static final double CEILING = 0.9;

  private final Deque<Cut> cuts = new ArrayDeque<>();
  private final Map<Suspicion, Integer> counts = new EnumMap<>(Suspicion.class);

  void add(String node, Suspicion suspicion, Change change) {
    cuts.push(new Cut(node, suspicion, change));
    counts.merge(suspicion, 1, Integer::sum);
  }

  /** The edits, from the last one added to the first. */
  Stream<Edit<Change>> lastFirst() {
    double total = counts.keySet().stream().mapToDouble(suspicion -> suspicion.weight).sum();
    return cuts.stream()
        .map(cut -> new Edit<>(cut.node(), "", risk(cut.suspicion(), total), cut.change()));
  }

  private double risk(Suspicion suspicion, double totalWeight) {
    return Math.min(suspicion.weight / totalWeight / counts.getOrDefault(suspicion, 1), CEILING);
  }
}
