package reduce.llvm.passes;

import java.util.List;
import java.util.function.ToIntFunction;

/** Shares out the risk among parts of which few are needed. */
final class Odds {
  /** How much likelier each level of suspicion is to hold a needed part than the unsuspected. */
  private static final double[] WEIGHTS = {1, 5, 12};

  private static final double CEILING = 0.9;
  private static final double FEW = 5;

  private Odds() {}

  /** Scales down the risks of many nodes, since a failure needs few however many there are. */
  static double crowding(int nodes) {
    return Math.min(1, FEW / nodes);
  }

  /** The risk of cutting each part, given a suspicion from 0 to 2. */
  static <T> double[] of(List<T> parts, ToIntFunction<T> suspicion) {
    int[] levels = parts.stream().mapToInt(suspicion).toArray();
    int[] counts = new int[WEIGHTS.length];
    double total = 0;
    for (int level : levels) {
      total += counts[level]++ == 0 ? WEIGHTS[level] : 0;
    }
    double[] risks = new double[levels.length];
    for (int i = 0; i < levels.length; i++) {
      risks[i] = Math.min(WEIGHTS[levels[i]] / total / counts[levels[i]], CEILING);
    }
    return risks;
  }
}
