package reduce.workflow.triage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.ScratchFiles;
import reduce.oracles.process.Workspace;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.Request;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.stored.SurveyFile;

/**
 * What the user asks of the files that a test run has left.
 *
 * @param inputs by their names, in order
 * @param directory where the bundles and the index go
 * @param settings for the reductions, which share its jobs
 * @param known an earlier triage or a directory of bundles, whose bugs are not reduced again
 */
public record TriageRequest(
    Map<String, TriageInput> inputs,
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

  /** The same request for the files under some directories. */
  public TriageRequest ofFilesIn(List<Path> roots) throws IOException {
    Command command = spec.command();
    if (command != null && DeviceStage.compilerOrDriverOf(command).reader().isEmpty()) {
      throw UserError.badInput("the command reads no input; write @@ where each file goes");
    }
    Map<String, TriageInput> files = new TreeMap<>();
    boolean compares = command != null && DeviceStage.comparisonIn(command).isPresent();
    for (String file : InputFiles.in(roots, known)) {
      Path launch = FileNames.launchBeside(Path.of(file));
      if (!compares) {
        files.put(file, TriageInput.of(file, spec, ""));
      } else if (!file.endsWith(FileNames.LAUNCH_SUFFIX)) {
        String origin = Files.isReadable(launch) ? Fingerprints.sha256(launch) : "";
        files.put(file, TriageInput.of(file, spec, origin));
      }
    }
    return with(files);
  }

  public TriageRequest with(Map<String, TriageInput> others) {
    return new TriageRequest(others, directory, spec, settings, known, part);
  }

  /** Whether the options say what is run, or leave it to be found. A captured call has its own. */
  private boolean hasOwnPrograms(Host host) {
    return spec.commandIn(host.directory()).isPresent() || needsDiscovery();
  }

  boolean needsDiscovery() {
    return inputs.values().stream().anyMatch(input -> input.spec().command() == null);
  }

  /** The input or the part that a run was made of. */
  TriageInput inputOf(SurveyFile.InputRun run) {
    return requireNonNull(inputs.get(run.file())).asIn(run, directory);
  }

  /** The reduction of a failing input, with the command that its first run had. */
  Request reductionOf(SurveyFile.InputRun run, int jobs) {
    TriageInput input = inputOf(run);
    return new Request(
        input.path(),
        run.entry().isEmpty() || !run.part().isEmpty() ? null : run.entry(),
        FailureKinds.needsTimeLimit(run.signature()) ? input.firstRunSpec() : input.spec(),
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

  /** Tells this triage from another. */
  String fingerprint(Host host) {
    return hasOwnPrograms(host)
        ? Fingerprints.ofTriage(spec, settings.keepCommand(), host)
        : Fingerprints.ofTriage(List.of(), spec, settings.keepCommand());
  }

  /** The fingerprint of every program that may run, also those behind wrappers. */
  String fingerprintBehind(Host host) {
    Workspace workspace = Workspace.in(host.directory(), host.builds().programs(), false);
    Stream<Path> wrapped = spec.commands().map(workspace::filesFor).flatMap(ScratchFiles::named);
    return hasOwnPrograms(host)
        ? Fingerprints.ofFiles(Stream.concat(spec.programsOn(host).stream(), wrapped).toList())
        : "";
  }
}
