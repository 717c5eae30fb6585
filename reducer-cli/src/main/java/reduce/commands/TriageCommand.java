package reduce.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import reduce.commands.console.Display;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.workflow.Workflow;
import reduce.workflow.triage.TriageRequest;

/** {@code reduce triage FILE|DIR...}. */
@CommandLine.Command(
    name = "triage",
    header = "Finds every bug in failing files, and writes a report for each.",
    customSynopsis = "reduce triage [OPTION]... FILE|DIR... [-- COMMAND...]",
    description = {
      "",
      "Runs every file once (for at most 30 s, or --timeout), and looks behind each failure for more. It groups the failures, reduces the smallest input of each group, and writes an index and junit.xml. Run again, it does only what is new.",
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

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE|DIR",
      description = "Files, or directories of them.")
  private List<Path> roots = new ArrayList<>();

  @Mixin private TriageOptions triage = new TriageOptions();
  @Mixin private FailureOptions failure = new FailureOptions();
  @Mixin private SearchOptions search = new SearchOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    FailureSpec spec = failure.spec(parent.commandWords);
    TriageRequest request = triage.request(spec, search.settings()).ofFilesIn(roots);
    TriageOptions.Outcome outcome;
    try (Display display = output.open();
        Host host = display.watch(ReduceCommand.openHost()).pooled(search.jobs)) {
      outcome = triage.run(Workflow.on(host), request, display);
    }
    return triage.report(
        outcome, output, outcome.triage().ranNoInput() ? ExitStatus.USAGE : ExitStatus.OK);
  }
}
