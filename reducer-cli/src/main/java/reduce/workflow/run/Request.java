package reduce.workflow.run;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import reduce.oracles.Criteria;

/**
 * One reduction, as the user has asked for it.
 *
 * @param input a clean file. A word of the command that is its path or name stands for {@code @@}
 * @param home where the headers that the input includes are sought
 * @param directory where the command's relative paths start
 * @param criteria what counts as the failure
 * @param jobs how many calls may run at a time
 * @param maxTime when to stop with the best so far
 * @param keepCommand whether to shrink the input alone
 */
public record Request(
    Path input,
    Path home,
    Path directory,
    Criteria criteria,
    int jobs,
    @Nullable Duration maxTime,
    boolean keepCommand) {}
