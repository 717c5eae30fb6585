package reduce.workflow.triage;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reduce.command.Command;
import reduce.oracles.Criteria;
import reduce.workflow.Task;

/**
 * What the user asks of a test run's leavings.
 *
 * @param roots the folders and files to look through
 * @param folder where the bundles and the index go
 * @param maxTime for each reduction
 */
public record Batch(
    List<Path> roots,
    Path folder,
    Criteria criteria,
    int jobs,
    @Nullable Duration maxTime,
    boolean keepCommand) {
  /** The limit on an input's first run, unless the user gives one. */
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  Task firstRunOf(String file) {
    return Task.toCheck(file, null, criteria.withTimeout(firstRunLimit()));
  }

  /** The reduction of a failing input, with the command that its first run had. */
  Task reductionOf(Sighting sighting) {
    boolean wasFound = criteria.command() == null && criteria.test().isEmpty();
    Criteria held =
        criteria
            .withCommand(wasFound ? Command.parse(sighting.command()) : criteria.command())
            .withTimeout(sighting.signature().isHang() ? firstRunLimit() : criteria.timeout());
    String entry = sighting.entry().isEmpty() ? null : sighting.entry();
    return new Task(sighting.file(), entry, held, jobs, maxTime, keepCommand);
  }

  private Duration firstRunLimit() {
    return Objects.requireNonNullElse(criteria.timeout(), DEFAULT_TIMEOUT);
  }
}
