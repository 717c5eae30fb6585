package reduce.workflow.triage;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.process.ScratchFiles;
import reduce.oracles.process.Workspace;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.Request;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.stored.SurveyFile;

/**
 * What the user asks of the files that a test run has left.
 *
 * @param roots the directories and files to look through
 * @param directory where the bundles and the index go
 * @param settings for the reductions, which share its jobs
 * @param known an earlier triage or a directory of bundles, whose bugs are not reduced again
 */
public record TriageRequest(
    List<Path> roots,
    Path directory,
    FailureSpec spec,
    SearchSettings settings,
    @Nullable Path known,
    Part part) {
  /** How much of the work one run does. */
  public enum Part {
    ALL,
    JOBS,
    GATHERING
  }

  /** The limit on an input's first run, unless the user gives one. */
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  FailureSpec firstRunSpec() {
    return spec.withTimeout(firstRunLimit());
  }

  /** The reduction of a failing input, with the command that its first run had. */
  Request reductionOf(SurveyFile.InputRun inputRun, int jobs) {
    boolean wasFound = spec.command() == null && spec.test().isEmpty();
    FailureSpec held =
        (wasFound ? spec.withCommands(Command.parse(inputRun.command()), spec.passesOn()) : spec)
            .withTimeout(
                FailureKinds.needsTimeLimit(inputRun.signature())
                    ? firstRunLimit()
                    : spec.timeout());
    return new Request(
        inputRun.file(),
        inputRun.entry().isEmpty() ? null : inputRun.entry(),
        held,
        new SearchSettings(jobs, settings.maxTime(), settings.keepCommand(), settings.explain()));
  }

  /**
   * Whether no stored run will do. A rebuilt library can make any input fail, and a search for new
   * bugs must not miss that; but gathering only ends what an earlier run began.
   */
  boolean needsFreshRuns() {
    return hidesItsTools() || (known != null && part != Part.GATHERING);
  }

  /** Whether a script or a shell stands before the tools, so that no fingerprint is sure. */
  private boolean hidesItsTools() {
    return spec.isScript()
        || spec.commands().flatMap(command -> command.stages().stream()).anyMatch(Stage::isShell);
  }

  /** The fingerprint of every program that may run, also those behind wrappers. */
  String fingerprintBehind(Host host) {
    Workspace workspace = Workspace.in(host.directory(), host.builds().programs(), false);
    Stream<Path> wrapped = spec.commands().map(workspace::filesFor).flatMap(ScratchFiles::named);
    return Fingerprints.ofFiles(Stream.concat(spec.programsOn(host).stream(), wrapped).toList());
  }

  private Duration firstRunLimit() {
    return requireNonNullElse(spec.timeout(), DEFAULT_TIMEOUT);
  }
}
