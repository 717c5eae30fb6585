package reduce.workflow.stored;

import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.chain.Outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.oracles.UserError;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Progress;
import reduce.workflow.steps.StepResult;
import reduce.workflow.stored.Ending;
import reduce.workflow.stored.Journal;

@Tag("slow")
class ResumeTest extends ScenarioTestBase {
  private Path calls;

  @BeforeEach
  void countCalls() throws IOException {
    calls = Files.createFile(given.directory.resolve("calls"));
    given.useCase("ir-undefid");
    given.script("llvm-spirv-15", "echo >>" + calls + "\nexec llvm-spirv-15 \"$@\"");
    given.command = "./llvm-spirv-15 @@ -o out.spv && spirv-val out.spv";
  }

  private Process start(String directory) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Scenario.java(
                "",
                "reduce.commands.Main",
                given.input.toString(),
                "--command",
                given.command,
                "-j1",
                "--out-dir",
                directory));
    builder
        .environment()
        .put("TMPDIR", Files.createDirectories(given.directory.resolve("tmp")).toString());
    return builder
        .directory(given.directory.toFile())
        .redirectErrorStream(true)
        .redirectOutput(given.directory.resolve("log").toFile())
        .start();
  }

  private Process startUntil(long call, String directory) throws Exception {
    Files.write(calls, new byte[0]);
    Process run = start(directory);
    while (Files.size(calls) < call && run.isAlive()) {
      Thread.sleep(2);
    }
    return run;
  }

  @Test
  void aKilledRunGoesOnAndEndsAsAnUnbrokenOne() throws Exception {
    assertThat(start("whole").waitFor()).isZero();
    long unbroken = Files.size(calls);
    Random seeded = new Random(6);
    for (String directory : List.of("first", "second", "third")) {
      // Within the search: the checks that follow it are made afresh by every run.
      startUntil(5 + seeded.nextInt((int) unbroken * 2 / 3), directory).destroyForcibly().waitFor();
      long killedAt = Files.size(calls);
      assertThat(
              given.shell(
                  "llvm-as-15 <" + directory + "/reduced.ll | llvm-spirv-15 -o - | spirv-val"))
          .contains("has not been defined");

      assertThat(start(directory).waitFor()).isZero();

      assertThat(Files.size(calls) - unbroken)
          .as("calls repeated after a kill at %d", killedAt)
          .isLessThanOrEqualTo(6);
      assertThat(given.directory.resolve(directory + "/reduced.ll"))
          .hasSameBinaryContentAs(given.directory.resolve("whole/reduced.ll"));
      assertThat(given.directory.resolve("tmp")).isEmptyDirectory();
    }
  }

  @Test
  void anInterruptedRunKeepsItsBestAndGoesOn() throws Exception {
    String whole = given.result().text();
    given.listener =
        new Listener() {
          @Override
          public void progress(Progress progress) {
            if (progress.size().lines() < 100) {
              Thread.currentThread().interrupt();
            }
          }
        };

    Outcome stopped = given.reduceIn("out");

    assertThat(stopped.ending()).isEqualTo(Ending.INTERRUPTED);
    assertThat(given.directory.resolve("out/reduced.ll")).hasContent(stopped.steps().get(0).text());
    assertThat(stopped.steps().get(0).text()).isNotEqualTo(whole);
    given.listener = new Listener() {};
    assertThat(given.reduceIn("out").steps().get(0).text()).isEqualTo(whole);
  }

  /** The sample's tool had this time stamp, which is part of a reduction's identity. */
  @Test
  void aRunThatTheFirstReleaseStoppedGoesOnWithItsVerdicts() throws Exception {
    given.shell(
        "cp -R "
            + Path.of("src/test/resources/stored/version-1/stopped").toAbsolutePath()
            + "/. . && touch -d @1700000000 tool");
    given.input = given.directory.resolve("a.txt");
    given.command = "./tool @@ -g --fast";
    given.keepCommand = false;

    Outcome resumed = given.reduceIn("folder");
    Outcome fresh = given.reduce();

    assertThat(resumed.steps().get(0).text()).isEqualTo(fresh.steps().get(0).text());
    assertThat(fresh.statistics().calls() - resumed.statistics().calls())
        .isGreaterThanOrEqualTo(13);
  }

  @Test
  void aRunStopsAtItsTime() throws Exception {
    given.maxTime = Duration.ofMillis(1);

    assertThat(given.reduce().ending()).isEqualTo(Ending.OUT_OF_TIME);
  }

  @Test
  void aChangedToolIsAnotherReduction() throws Exception {
    given.maxTime = Duration.ofMillis(1);
    given.reduceIn("out");
    given.script("llvm-spirv-15", "exec llvm-spirv-15 \"$@\"");

    assertTakenByAnother();
    assertThat(given.reduceIn("new").steps()).hasSize(1);
  }

  private void assertTakenByAnother() {
    assertThatThrownBy(() -> given.reduceIn("out"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("another input, command or tool");
  }

  @Test
  void aChangedToolInAShellCommandIsAnotherReduction() throws Exception {
    given.maxTime = Duration.ofMillis(1);
    given.command = "true; " + given.command.replace("./", given.directory + "/");
    given.reduceIn("out");
    given.script("llvm-spirv-15", "exec llvm-spirv-15 \"$@\"");

    assertTakenByAnother();
  }

  @Test
  void twoRunsCannotShareADirectory() throws Exception {
    Path out = Files.createDirectory(given.directory.resolve("out"));
    try (Journal first = Journal.lock(out.resolve(Scenario.JOURNAL)).orElseThrow()) {
      assertThatThrownBy(() -> given.reduceIn("out")).hasMessageContaining("in use by another run");
      assertThat(start("out").waitFor()).isEqualTo(2);
      assertThat(given.directory.resolve("log")).content().contains("another run");
    }
  }

  @Test
  void aRunThatStopsWhileItReplaysKeepsTheEarlierResult() throws Exception {
    StepResult whole = given.reduceIn("out").steps().get(0);
    given.listener =
        new Listener() {
          @Override
          public void progress(Progress progress) {
            Thread.currentThread().interrupt();
          }
        };

    Outcome stopped = given.reduceIn("out");

    assertThat(stopped.ending()).isEqualTo(Ending.INTERRUPTED);
    assertThat(stopped.steps().get(0).after()).isEqualTo(whole.after());
    assertThat(given.directory.resolve("out/reduced.ll")).hasContent(whole.text());
  }

  @Test
  void anotherLlvmMakesAnotherReduction() throws Exception {
    given.maxTime = Duration.ofMillis(1);
    given.reduceIn("out");
    given.llvmBin = Path.of("/usr/lib/llvm-15/bin");

    assertTakenByAnother();
  }
}
