package reduce.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Tool;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Explanation.Reaction.Kind;
import reduce.workflow.stored.Report;

/** Repeats each run that an explanation reports, in a shell and from the report's own words. */
public record ExplanationReplay(Scenario given) {
  /** Reduces the scenario's input, and asserts that each statement of the explanation is true. */
  public Explanation assertEachStatementHolds() throws Exception {
    given.keepCommand = false;
    given.explain = true;
    given.jobs = 2;
    Bundle bundle = given.bundle();
    Report report = Report.in(given.directory.resolve(bundle.directory()));
    Explanation explanation = report.explanation();

    assertThat(explanation).isNotEqualTo(new Explanation());
    for (StepResult step : bundle.steps()) {
      for (Explanation.Variation variation : explanation.variationsOf(step.names().text())) {
        assertThat(rerun(variation, step))
            .as(variation.toString())
            .isEqualTo(variation.passes() ? Kind.PASSES : Kind.SAME);
      }
    }
    StepResult first = bundle.steps().get(0);
    String original = given.input.toString();
    for (Explanation.OtherBuild build : explanation.otherBuilds()) {
      String result =
          given.directory.resolve(bundle.directory()).resolve(first.toolInput()).toString();
      assertThat(run(withBuild(report.main().command(), build.program()), result, first))
          .as(build.toString())
          .isEqualTo(seen(build.result()));
      assertThat(run(withBuild(given.command, build.program()), original, first))
          .as(build.toString())
          .isEqualTo(seen(build.original()));
    }
    for (Explanation.Workaround workaround : explanation.workarounds()) {
      Explanation.Change change = new Explanation.Change(workaround.from(), workaround.to());
      assertThat(run(changed(given.command, change, first), original, first))
          .as(change.toString())
          .isEqualTo(Kind.PASSES);
    }
    return explanation;
  }

  private static Kind seen(Explanation.Reaction reaction) {
    return reaction.kind() == Kind.ALIKE ? Kind.SAME : reaction.kind();
  }

  private Kind rerun(Explanation.Variation variation, StepResult step) throws Exception {
    String file = "varied" + step.names().suffix();
    Files.writeString(given.directory.resolve(file), step.text());
    Files.writeString(given.directory.resolve("change.diff"), variation.diff());
    assertThat(given.shell("patch --fuzz=0 " + file + " change.diff >/dev/null && echo applied"))
        .isEqualTo("applied\n");
    if (step.confirmed().representation().isBinary()) {
      byte[] binary = step.confirmed().representation().exact().encode(given.read(file));
      file = step.toolInput();
      Files.write(given.directory.resolve(file), binary);
    }
    String command = step.command().toString();
    return run(
        variation.diff().isEmpty() ? changed(command, variation.change(), step) : command,
        file,
        step);
  }

  private static String withBuild(String command, String program) {
    return command.replaceAll(
        "(?<!\\S)" + program.replaceFirst("-\\d+$", "") + "(-\\d+)?(?= )", program);
  }

  private static String changed(String command, Explanation.Change change, StepResult step) {
    if (change.from().isEmpty()) {
      String tool =
          step.command()
              .stages()
              .get(change.to().contains("spirv") ? step.evidence().stage() : 0)
              .program();
      return command.replace(tool + " ", tool + " " + change.to() + " ");
    }
    String element = change.from().substring(change.from().indexOf('=') + 1);
    return command.contains(" " + change.from() + " ") || command.startsWith(change.from())
        ? command.replace(change.from(), change.to())
        : command.replace("," + element, "");
  }

  private Kind run(String command, String file, StepResult step) throws Exception {
    String output = given.shell("(" + command.replace("@@", file) + ") 2>&1; echo $?");
    int status = Integer.parseInt(output.lines().reduce("", (earlier, later) -> later));
    if (status == 0) {
      return Kind.PASSES;
    }
    Run run =
        new Run(
            0,
            Run.Termination.EXITED,
            status,
            output.replaceFirst("\\d+\\n$", ""),
            "",
            Duration.ZERO,
            Optional.empty());
    Tool tool = step.evidence().tool();
    return step.evidence().signature().resembles(Diagnosis.of(tool, run, run.output()).signature())
        ? Kind.SAME
        : Kind.OTHERWISE;
  }
}
