package reduce.workflow.triage;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import reduce.engine.Cache;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.shell.Command;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.stored.SurveyFile;

/**
 * One file of a triage, and how it is run.
 *
 * @param name what the index calls it. No other input has it
 * @param path where it is, from the directory
 * @param directory where its command runs; empty for the triage's own working directory
 * @param origin all that its outcome depends on, besides its bytes and the triage's options
 */
public record TriageInput(
    String name, String path, Path directory, FailureSpec spec, String origin) {
  /** The limit on an input's first run, unless the user gives one. */
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  /** A file that is run with the triage's own options. */
  static TriageInput of(String file, FailureSpec spec, String origin) {
    return new TriageInput(file, file, Path.of(""), spec, origin);
  }

  String digestOn(Host host) throws IOException {
    String sha256 = Fingerprints.sha256(FileNames.resolve(host.in(directory).directory(), path));
    return origin.isEmpty() ? sha256 : Cache.digest(sha256 + origin);
  }

  public FailureSpec firstRunSpec() {
    return spec.withTimeout(requireNonNullElse(spec.timeout(), DEFAULT_TIMEOUT));
  }

  /** The input as one of its runs had it: with the command that was found, or as a part. */
  TriageInput asIn(SurveyFile.InputRun run, Path triage) {
    boolean isPart = !run.part().isEmpty();
    boolean wasFound = spec.command() == null && spec.test().isEmpty();
    return new TriageInput(
        name,
        isPart ? pathTo(triage.resolve(run.part())).toString() : path,
        directory,
        wasFound || isPart
            ? spec.withCommands(Command.parse(run.command()), spec.passesOn())
            : spec,
        origin);
  }

  /** A path from the triage's working directory, as this input's command must be given it. */
  Path pathTo(Path file) {
    return directory.toString().isEmpty() ? file : file.toAbsolutePath();
  }
}
