package reduce.workflow.steps;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.TreeMap;
import reduce.workflow.stored.Journal;

/**
 * How long to wait for a link's candidate before it counts as hanging. Each one that does costs all
 * of that wait, so it is cut to a few times what passing candidates of such a size have needed.
 */
record HangTimeout(Journal journal, ResultNames names) {
  private static final int FACTOR = 3;

  /** No process is surely done within less, on a machine that has other work. */
  private static final long LEAST_MILLIS = 100;

  /** Learns from a text that has passed. */
  void passed(String text, Duration time) {
    journal.raise(nameOf(magnitude(text)), (double) time.toMillis());
  }

  /** The wait for a text. It is the longest until one of nearly its size has passed. */
  Duration forText(String text, Duration longest) {
    TreeMap<Integer, Double> slowest = new TreeMap<>();
    for (int magnitude = 0; magnitude < Integer.SIZE; magnitude++) {
      int each = magnitude;
      journal.fixed(nameOf(each)).ifPresent(millis -> slowest.put(each, millis));
    }
    int own = magnitude(text);
    if (slowest.ceilingKey(own - 1) == null) {
      return longest;
    }
    double need =
        Collections.max(
            slowest.headMap(requireNonNullElse(slowest.ceilingKey(own), own), true).values());
    return Duration.ofMillis(
        Math.min(longest.toMillis(), Math.max(LEAST_MILLIS, (long) (FACTOR * need))));
  }

  /** Texts of one magnitude are within a factor of two. */
  private static int magnitude(String text) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(text.length());
  }

  private String nameOf(int magnitude) {
    return "passing-" + magnitude + names.key();
  }
}
