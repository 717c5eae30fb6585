package reduce.oracles.judge;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.TreeMap;
import reduce.oracles.process.TestCase;

/**
 * How long to wait for a candidate before it counts as hanging. Each one that does costs all of
 * that wait, so it is cut to a few times what successful candidates of such a size have needed.
 */
record HangTimeout(Measurements measurements) {
  private static final int FACTOR = 3;

  /** No process is surely done within less, on a machine that has other work. */
  private static final long LEAST_MILLIS = 100;

  synchronized void learnFrom(Trial trial) {
    String name = nameOf(magnitude(trial.testCase()));
    double millis = (double) trial.run().time().toMillis();
    measurements.put(name, Math.max(measurements.get(name).orElse(0.0), millis));
  }

  /** The wait for a test case. It is the longest until one of nearly its size has succeeded. */
  Duration of(TestCase testCase, Duration longest) {
    TreeMap<Integer, Double> slowest = new TreeMap<>();
    for (int magnitude = 0; magnitude < Integer.SIZE; magnitude++) {
      int each = magnitude;
      measurements.get(nameOf(each)).ifPresent(millis -> slowest.put(each, millis));
    }
    int own = magnitude(testCase);
    if (slowest.ceilingKey(own - 1) == null) {
      return longest;
    }
    double need =
        Collections.max(
            slowest.headMap(requireNonNullElse(slowest.ceilingKey(own), own), true).values());
    return Duration.ofMillis(
        Math.min(longest.toMillis(), Math.max(LEAST_MILLIS, (long) (FACTOR * need))));
  }

  /** Inputs of one magnitude are within a factor of two. */
  private static int magnitude(TestCase testCase) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(testCase.input().bytes().length);
  }

  private static String nameOf(int magnitude) {
    return "passing-" + magnitude;
  }
}
