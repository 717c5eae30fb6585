package reduce.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import reduce.commands.console.Display;
import reduce.commands.console.Terminal;
import reduce.commands.console.TriageSummary;
import reduce.oracles.judge.FailureSpec;
import reduce.workflow.Workflow;
import reduce.workflow.prose.Words;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Json;
import reduce.workflow.triage.Triage;
import reduce.workflow.triage.TriageRequest;

/** The options that {@code triage} and {@code capture} share, and the work that they choose. */
final class TriageOptions {
  @Option(
      names = "--out-dir",
      paramLabel = "DIR",
      description = "Where the bundles and the index go. Default: triage/.")
  private Path directory = Path.of("triage");

  @Option(
      names = "--known",
      paramLabel = "DIR",
      description =
          "An earlier triage, or a directory of bundles. Reduce only what is new, and exit with 1 if a bug is.")
  private @Nullable Path known;

  @Option(
      names = "--write-jobs",
      paramLabel = "FILE",
      description =
          "Reduce nothing: write the reductions to FILE, one command a line, for GNU parallel or Slurm.")
  private @Nullable Path jobFile;

  @Option(
      names = "--gather",
      description = "Reduce nothing: index the bundles that the jobs have made.")
  private boolean gather;

  /** A triage, and its index before the new bugs have been reported. */
  record Outcome(Triage triage, Index index) {}

  /** The request, as yet with no inputs. */
  TriageRequest request(FailureSpec spec, SearchSettings settings) throws IOException {
    if (jobFile != null) {
      JobCommandLine.refuseUnlessJobsOrNew(jobFile);
    }
    TriageRequest.Part part =
        jobFile != null
            ? TriageRequest.Part.JOBS
            : gather ? TriageRequest.Part.GATHERING : TriageRequest.Part.ALL;
    return new TriageRequest(Map.of(), directory, spec, settings, known, part);
  }

  Outcome run(Workflow workflow, TriageRequest request, Display display)
      throws IOException, InterruptedException {
    display.phase("first runs");
    Triage triage = Triage.survey(workflow, request, display);
    if (jobFile != null) {
      List<Triage.Job> jobs = triage.jobs();
      JobCommandLine.write(jobFile, jobs.stream().map(TriageOptions::lineFor).toList());
      display.note(
          "wrote "
              + Words.count(jobs.size(), "job")
              + " to "
              + jobFile
              + "; run them, and then this command with --gather in place of --write-jobs");
    } else if (!gather) {
      triage.reduceAll();
    }
    display.phase("writing the index");
    return new Outcome(triage, triage.gatherProvisionally());
  }

  /**
   * Prints the summary, makes the new bugs known, and gives the exit status.
   *
   * @param otherwise the status if no bug needs attention
   */
  int report(Outcome outcome, OutputOptions output, int otherwise)
      throws IOException, InterruptedException {
    Index index = outcome.index();
    if (output.json) {
      Terminal.OUT.print(Json.of(jobFile == null ? index.settled() : index));
    } else {
      Terminal.OUT.print(
          output.quiet ? directory.resolve("index.md") + "\n" : TriageSummary.of(index, directory));
    }
    boolean needsAttention =
        index.newBugs().stream().anyMatch(bug -> known != null || bug.isPending());
    int status = jobFile == null && needsAttention ? ExitStatus.FAILS : otherwise;
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    if (!Terminal.OUT.checkError()) {
      outcome.triage().settle(index);
      if (known != null && status == ExitStatus.FAILS) {
        // The new bugs are known from here on, so no late signal may replace the status.
        Runtime.getRuntime().halt(ExitStatus.forLauncher(status));
      }
    }
    return status;
  }

  private static String lineFor(Triage.Job job) {
    return JobCommandLine.of(
        job,
        Path.of(System.getProperty("reduce.launcher", "reduce")),
        Path.of("").toAbsolutePath());
  }
}
