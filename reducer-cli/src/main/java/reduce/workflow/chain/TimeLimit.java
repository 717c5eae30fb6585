package reduce.workflow.chain;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.oracles.process.Limits;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reproducer.Reproduction;

/**
 * Shares {@code --max-time} between the search and the work that makes its result fit to publish.
 *
 * @param reserve what is kept back for that work
 */
record TimeLimit(Duration whole, Duration reserve, RunStatistics statistics) {
  /** Enough to drop some flags and replace the names, and to bisect to a few that are needed. */
  private static final int CALLS_IN_RESERVE = 48;

  /** What a call costs besides the tool's own time: assembling, and checks that it is sound. */
  private static final Duration OVERHEAD = Duration.ofMillis(50);

  static TimeLimit of(@Nullable Duration maxTime, Reproduction original, RunStatistics statistics) {
    Duration whole = requireNonNullElse(maxTime, Limits.NONE.time());
    Duration calls = original.trial().run().time().plus(OVERHEAD).multipliedBy(CALLS_IN_RESERVE);
    Duration wanted = longer(calls, whole.dividedBy(5));
    return new TimeLimit(whole, Collections.min(List.of(wanted, whole)), statistics);
  }

  /** The search gets half at least. */
  Duration forSearch() {
    return longer(whole.minus(reserve), whole.dividedBy(2)).minus(statistics.elapsed());
  }

  /** This goes past the limit only if that is too short to hold both. */
  Duration forAnonymising() {
    return longer(left(), reserve);
  }

  Duration left() {
    return whole.minus(statistics.elapsed());
  }

  private static Duration longer(Duration one, Duration other) {
    return Collections.max(List.of(one, other));
  }
}
