package reduce.workflow.reduction;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** When a search must stop short of its end. */
@FunctionalInterface
public interface SourceBudget {
  /** For a search that runs to its end. */
  SourceBudget NONE = () -> false;

  /** No source whose IR is reduced already gets more calls. */
  int MOST_CALLS = 1000;

  /** Calls that take longer, as SYCL's do, would add many minutes to a finished reduction. */
  Duration QUICK_CALL = Duration.ofSeconds(1);

  boolean isSpent();

  /** The budget, from now on, of a file in no known language that a command reads. */
  static SourceBudget ofCalls(RunStatistics statistics) {
    int before = statistics.verdicts();
    return () -> statistics.verdicts() - before >= MOST_CALLS;
  }

  /**
   * The budget, from now on, of a source whose IR is reduced already. If it is timed, slow calls
   * get a quarter of the time that the IR took.
   */
  static SourceBudget forSource(boolean isTimed, Duration timeOfIr, RunStatistics statistics) {
    int callsBefore = statistics.calls();
    Duration before = statistics.elapsed();
    AtomicBoolean isSpent = new AtomicBoolean();
    return () -> {
      int calls = statistics.calls() - callsBefore;
      Duration time = statistics.elapsed().minus(before);
      boolean isSlow =
          time.compareTo(timeOfIr.dividedBy(4)) > 0
              && time.compareTo(QUICK_CALL.multipliedBy(calls)) > 0;
      // Quick calls after the search has stopped must not make it look finished.
      isSpent.compareAndSet(false, calls >= MOST_CALLS || (isTimed && calls > 0 && isSlow));
      return isSpent.get();
    };
  }
}
