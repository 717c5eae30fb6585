package reduce.workflow.request;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How hard to search.
 *
 * @param jobs how many calls may run at a time
 * @param maxTime when to stop with the best so far
 * @param keepCommand whether to shrink the input alone
 * @param explain whether to go on from the result to its origin, its neighbours and a workaround
 */
public record SearchSettings(
    int jobs, @Nullable Duration maxTime, boolean keepCommand, boolean explain) {
  /** For a file that is only run, and not reduced. */
  public static final SearchSettings ONE_RUN = new SearchSettings(1, null, true, false);
}
