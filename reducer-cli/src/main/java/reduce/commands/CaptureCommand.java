package reduce.commands;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import reduce.commands.console.Display;
import reduce.oracles.host.Host;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.Workflow;
import reduce.workflow.capture.Capture;
import reduce.workflow.prose.Printable;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.triage.Triage;
import reduce.workflow.triage.TriageInput;
import reduce.workflow.triage.TriageRequest;

/** {@code reduce capture -- PROGRAM...}. */
@CommandLine.Command(
    name = "capture",
    header = "Runs a build or a program, and writes a report for each compiler bug in it.",
    customSynopsis = "reduce capture [OPTION]... [-- PROGRAM ARGUMENT...]",
    description = {
      "",
      "Runs the program once, keeps each call of a known tool that fails or writes invalid SPIR-V, and each OpenCL build that crashes the driver, and triages those calls. With --timeout, a call that takes longer is ended and counts as a hang. With no program, or with --gather, it goes on with the last capture.",
      ""
    },
    sortOptions = false,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:every bug has its bundle, or the jobs are written",
      "1:some bug has no bundle yet, or the program failed and no bug was found; with --known, some bug is new",
      "2:wrong usage, or no known tool ran and OpenCL built nothing; with --wrong-result, no launch was recorded"
    })
final class CaptureCommand implements Callable<Integer> {
  @ParentCommand private ReduceCommand parent;

  @Option(
      names = "--wrong-result",
      description =
          "Record the program's OpenCL launches, and reduce each kernel that the device computes wrongly.")
  private boolean wrongResult;

  @Mixin private TriageOptions triage = new TriageOptions();
  @Mixin private JudgeOptions judge = new JudgeOptions();
  @Mixin private SearchOptions search = new SearchOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    var unused =
        CompletableFuture.runAsync(
            () -> List.of(SurveyFile.class, Index.class).forEach(Json::prepare));
    output.startLog();
    TriageRequest request = triage.request(judge.spec(null, null, List.of()), search.settings());
    TriageOptions.Outcome outcome;
    boolean isUnexplained;
    try (Host host = ReduceCommand.openHost()) {
      Triage.vet(Workflow.on(host), request);
      // No display is open yet, since the terminal is the program's.
      Optional<Capture> capture =
          parent.commandWords.isEmpty() || request.part() == TriageRequest.Part.GATHERING
              ? Optional.empty()
              : Optional.of(Capture.of(program(), host, request.spec().timeout(), wrongResult));
      try (Display display = output.open()) {
        Workflow workflow = Workflow.on(display.watch(host).pooled(search.jobs));
        if (capture.isPresent()) {
          capture.get().saveIn(request, workflow, display);
        }
        TriageRequest ofCalls = Capture.triageOf(request, workflow);
        outcome = triage.run(workflow, ofCalls, display);
        for (String input : outcome.index().passing()) {
          if (!isLaunch(ofCalls.inputs().get(input))) {
            display.warning(Printable.line(input) + " succeeds when its call is made again");
          }
        }
        isUnexplained =
            capture.filter(Capture::hasFailed).isPresent() && outcome.index().bugs().isEmpty();
        if (isUnexplained) {
          display.warning("the program failed, but no call that was captured shows a bug");
        }
      }
    }
    return triage.report(outcome, output, isUnexplained ? ExitStatus.FAILS : ExitStatus.OK);
  }

  /** A launch is kept whether or not it was wrong, so it is no surprise if it agrees. */
  private static boolean isLaunch(@Nullable TriageInput input) {
    return input != null
        && input
            .spec()
            .commands()
            .anyMatch(command -> DeviceStage.comparisonIn(command).isPresent());
  }

  /** A whole line in quotes is for the shell. */
  private Stage program() {
    JudgeOptions.refuseIf(
        parent.commandWords.stream().anyMatch(word -> word.contains("\uFFFD")),
        "an argument of the program is not UTF-8, and cannot be passed on; put the command in a script");
    Command command = FailureOptions.commandOf(parent.commandWords);
    Stage first = command.stages().get(0);
    return command.stages().size() == 1 && first.redirections().isEmpty()
        ? first
        : Stage.of(List.of("sh", "-c", parent.commandWords.get(0)));
  }
}
