package reduce.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import reduce.commands.console.Display;
import reduce.commands.console.Terminal;
import reduce.commands.console.TriageSummary;
import reduce.oracles.host.Host;
import reduce.workflow.Workflow;
import reduce.workflow.prose.Words;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Json;
import reduce.workflow.triage.Triage;
import reduce.workflow.triage.TriageRequest;

/** {@code reduce triage DIR...}. */
@CommandLine.Command(
    name = "triage",
    header = "Turns a directory of failing files into one report for each bug.",
    customSynopsis = "reduce triage [OPTION]... DIR... [-- COMMAND...]",
    description = {
      "",
      "Runs every file once (for at most 30 s, or --timeout), groups the failures, reduces the smallest input of each group, and writes an index and junit.xml. Run again, it does only what is new.",
      ""
    },
    sortOptions = false,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:every bug has its bundle, or the jobs are written",
      "1:some bug has no bundle yet; with --known, some bug is new",
      "2:wrong usage, or no input could be run"
    })
final class TriageCommand implements Callable<Integer> {
  @ParentCommand private ReduceCommand parent;

  @Parameters(arity = "1..*", paramLabel = "DIR", description = "Directories, or single files.")
  private List<Path> roots = new ArrayList<>();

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

  @Mixin private FailureOptions failure = new FailureOptions();
  @Mixin private SearchOptions search = new SearchOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    TriageRequest.Part part =
        jobFile != null
            ? TriageRequest.Part.JOBS
            : gather ? TriageRequest.Part.GATHERING : TriageRequest.Part.ALL;
    TriageRequest request =
        TriageRequest.of(
            roots, directory, failure.spec(parent.commandWords), search.settings(), known, part);
    if (jobFile != null) {
      JobCommandLine.refuseUnlessJobsOrNew(jobFile);
    }
    Triage triage;
    Index index;
    try (Display display = output.open();
        Host host = display.watch(ReduceCommand.openHost()).pooled(search.jobs)) {
      display.phase("first runs");
      triage = Triage.survey(Workflow.on(host), request, display);
      if (jobFile != null) {
        List<Triage.Job> jobs = triage.jobs();
        JobCommandLine.write(jobFile, jobs.stream().map(TriageCommand::lineFor).toList());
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
      index = triage.gatherProvisionally();
    }
    if (output.json) {
      Terminal.OUT.print(Json.of(jobFile == null ? index.settled() : index));
    } else {
      Terminal.OUT.print(
          output.quiet ? directory.resolve("index.md") + "\n" : TriageSummary.of(index, directory));
    }
    boolean needsAttention =
        index.newBugs().stream().anyMatch(bug -> known != null || bug.isPending());
    int status =
        triage.ranNoInput()
            ? ExitStatus.USAGE
            : jobFile == null && needsAttention ? ExitStatus.FAILS : ExitStatus.OK;
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    if (!Terminal.OUT.checkError()) {
      triage.settle(index);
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
