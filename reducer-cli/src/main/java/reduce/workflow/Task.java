package reduce.workflow;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import reduce.oracles.Criteria;

/**
 * What the user asks of one file.
 *
 * @param input a path, or {@code -} for standard input
 * @param entry which of the inputs inside it is meant
 */
public record Task(
    String input,
    @Nullable String entry,
    Criteria criteria,
    int jobs,
    @Nullable Duration maxTime,
    boolean keepCommand) {
  /** A task that is only to be checked, so that nothing about the search matters. */
  public static Task toCheck(String input, @Nullable String entry, Criteria criteria) {
    return new Task(input, entry, criteria, 1, null, true);
  }
}
