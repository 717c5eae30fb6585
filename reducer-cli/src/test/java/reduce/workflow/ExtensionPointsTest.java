package reduce.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static reduce.harness.StepResults.commandOf;
import static reduce.harness.StepResults.inputOf;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.oracles.spi.Tool;
import reduce.oracles.spi.Workaround;
import reduce.shell.Command;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.chain.Outcome;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.handover.Handover;
import reduce.workflow.handover.IsolatePass;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Report;

/** A language and a hand-over that the product has never heard of. */
class ExtensionPointsTest extends ScenarioTestBase {
  @BeforeEach
  void addTheLanguage() throws IOException {
    given.kinds =
        new InputKinds(
            Stream.concat(Stream.of(new SumKind()), Workflow.KINDS.all().stream()).toList());
    given.script(
        "adder", "grep -qsw \"$2\" \"$1\" || exit 0; echo 'LLVM ERROR: cannot add'; exit 1");
  }

  @Test
  void aNewLanguageGoesFromAFileToABundle() throws Exception {
    given.useInput("post.md", "It fails on\n```\nsum 3 13 5 8\n```\n");
    given.command = "./adder mine.sum 13";

    Bundle bundle = given.bundle();

    assertThat(bundle.report().confirmed()).isTrue();
    assertThat(given.directory.resolve("post.repro/reduced.sum")).hasContent("sum 13");
    assertThat(given.directory.resolve("post.repro/ISSUE.md"))
        .content()
        .contains("```arithmetic\nsum 13\n```", "adder reduced.sum 13");
    assertThat(given.directory.resolve("post.repro/regression.sum"))
        .content()
        .startsWith("# RUN: adder %s 13");
    assertThat(given.check("post.repro"))
        .containsExactly(BundleCheck.Status.SAME, BundleCheck.Status.SAME);
  }

  @Test
  void aChainOfThreeStepsHasFilesForEach() throws Exception {
    given.useInput("a.txt", "one\n1\ntwo\n");
    given.command = "./adder @@ 1";
    given.keepCommand = false;
    given.handovers =
        List.of(
            (last, listener) -> {
              int term = Integer.parseInt(commandOf(last).stages().get(0).words().get(2)) + 1;
              Input sum =
                  new Input(
                      "next.sum",
                      ("sum 7 " + term + " 9\n").getBytes(UTF_8),
                      new SumKind(),
                      given.directory);
              return Optional.of(
                      new Handover.Next(
                          sum, Command.parse("./adder @@ " + term), "there is a next term", ""))
                  .filter(next -> term <= 3);
            });

    Bundle bundle = given.bundle();

    assertThat(bundle.report().confirmed()).isTrue();
    assertThat(bundle.report().results())
        .extracting(Report.Result::file)
        .containsExactly("reduced.txt", "reduced.sum", "reduced-3.sum");
    assertThat(bundle.steps())
        .extracting(step -> step.text().strip())
        .containsExactly("1", "sum 2", "sum 3");
    assertThat(given.shell("unzip -Z1 a.repro/repro.zip").lines())
        .contains("repro.sh", "repro-sum.sh", "repro-3.sh", "regression.sum", "regression-3.sum");
    assertThat(given.directory.resolve("a.repro/ISSUE.md")).content().contains("sum 2", "sum 3");
    assertThat(given.check("a.repro")).hasSize(4).containsOnly(BundleCheck.Status.SAME);
  }

  @Test
  void aStepThatDoesNotFailEndsTheChainWithAWarning() throws Exception {
    given.useInput("a.sum", "sum 1 2\n");
    given.command = "./adder @@ 1";
    given.keepCommand = false;
    given.handovers =
        List.of(
            (last, listener) ->
                Optional.of(
                    new Handover.Next(
                        inputOf(last), Command.parse("./adder @@ 4"), "there is a four", "")));

    Outcome outcome = given.reduce();

    assertThat(outcome.steps()).hasSize(1);
    assertThat(outcome.statistics().warnings())
        .singleElement()
        .asString()
        .contains("there is a four", "not reduced");
  }

  @Test
  void aPlugInSinglesOutAPassOfItsOwnTool() throws Exception {
    given.useInput("a.txt", "one\n7\n");
    given.script("whole", "echo 'sum 3 7 5' >&2; exec ./adder \"$1\" 7");
    given.command = "./whole @@";
    given.keepCommand = false;
    given.handovers = List.of(new IsolatePass(given.kinds));
    given.plugIn(
        new Tool() {
          @Override
          public String name() {
            return "whole";
          }

          @Override
          public Optional<Isolation> isolate(FailedStage stage) throws InterruptedException {
            String adder = stage.sibling("adder").orElseThrow();
            return Optional.of(
                Isolation.of(
                    "add",
                    stage.log(stage.arguments()).getBytes(UTF_8),
                    List.of(adder + " @@ 4", adder + " @@ 7")));
          }
        });

    StepResult last = given.reduce().steps().get(1);

    assertThat(last.pass()).isEqualTo("add");
    assertThat(last.text().strip()).isEqualTo("sum 7");
  }

  @Test
  void twoBuildsOfOneNameStayTwo() throws Exception {
    given.useInput("a.sum", "sum 1 2\n");
    Files.createDirectory(given.directory.resolve("old"));
    given.script("old/adder", "cp \"$1\" \"$3\"");
    given.command = "old/adder @@ -o t.x && ./adder t.x 2";

    Report report = given.bundle().report();

    assertThat(report.main().command()).isEqualTo("adder @@ -o t.x && adder-2 t.x 2");
    assertThat(report.confirmed()).isTrue();
    assertThat(given.check("a.repro"))
        .containsExactly(BundleCheck.Status.SAME, BundleCheck.Status.SAME);
  }

  @Test
  void aScriptThatShowsAnotherFailureConfirmsNothing() throws Exception {
    given.useInput("a.sum", "sum 1 2\n");
    given.script(
        "adder",
        "grep -qs 2 \"$1\" || exit 0; case $PWD in */tmp.*) echo 'LLVM ERROR: other';; *) echo 'LLVM ERROR: ours';; esac; exit 1");
    given.command = "./adder @@";

    Report report = given.bundle().report();

    assertThat(report.confirmed()).isFalse();
    assertThat(report.warnings())
        .singleElement()
        .asString()
        .contains("repro.sh did not show the failure");
  }

  @Test
  void aPlugInSuggestsWorkaroundsAndHasAliasesAsABuiltInToolDoes() throws Exception {
    given.plugIn(
        new Tool() {
          @Override
          public String name() {
            return "own";
          }

          @Override
          public List<String> aliases() {
            return List.of("own++");
          }

          @Override
          public List<Workaround> workarounds(
              String program, List<String> arguments, String output, List<String> passes) {
            return List.of(Workaround.adding(Workaround.Cost.EXTENSION, List.of("--safe")));
          }
        });
    given.useInput("a.txt", "one\nalpha\n");
    given.script(
        "own++",
        "[ -z \"$2\" ] && grep -q alpha \"$1\" || exit 0; echo 'LLVM ERROR: x' >&2; exit 1");
    given.command = "./own++ @@";
    given.explain = true;

    Report report = given.bundle().report();

    assertThat(report.main().signature().tool()).isEqualTo("own");
    assertThat(report.explanation().workarounds())
        .containsExactly(new Explanation.Workaround("", "--safe", ""));
  }
}
