package reduce.commands;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import reduce.workflow.request.SearchSettings;

/** The options that say how hard to search. */
final class SearchOptions {
  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      converter = Quantities.Jobs.class,
      description = "Calls at a time. Default: all cores. The result is the same at any N.")
  int jobs = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--max-time",
      paramLabel = "TIME",
      converter = Quantities.Time.class,
      description = "Stop a reduction there, with the best so far.")
  @Nullable Duration maxTime;

  @Option(
      names = "--keep-command",
      description = "Keep the command's flags and the input's language as given.")
  boolean keepCommand;

  @Option(
      names = "--no-explain",
      description = "Do not look for the origin, what matters, other builds or a workaround.")
  boolean noExplain;

  SearchSettings settings() {
    return new SearchSettings(jobs, maxTime, keepCommand, !keepCommand && !noExplain);
  }
}
