package reduce.workflow.stored;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.FakeTool;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.harness.Shell;
import reduce.oracles.UserError;
import reduce.workflow.chain.Outcome;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Progress;

/** A run that stops early is continued by the same command, and by no other. */
class ResumeTest extends ScenarioTestBase {
  private static final List<String> NEEDED = List.of("word3", "word17", "word18", "word31");
  private static final String WORDS =
      IntStream.range(0, 40).mapToObj(n -> "word" + n + "\n").collect(joining());

  private void useFakeTool() throws IOException {
    given.useFakeTool(
        WORDS,
        (flags, text, limit) ->
            List.of(text.split("\\s+")).containsAll(NEEDED) ? "LLVM ERROR: x" : FakeTool.PASSES);
  }

  /** A tool that counts its calls, and kills the run that makes call number {@code $KILL_AT}. */
  private void useCountingTool() throws IOException {
    given.useInput("a.txt", WORDS);
    given.script(
        "tool",
        """
        echo >>%1$s
        [ "$(wc -l <%1$s)" != "$KILL_AT" ] || kill -KILL $PPID
        [ "$(grep -cswE '%2$s' "$1")" != %3$d ] || { echo 'LLVM ERROR: x'; exit 1; }
        """
            .formatted(given.directory.resolve("calls"), String.join("|", NEEDED), NEEDED.size()));
    given.command = "./tool @@";
  }

  private Shell.Done reduceAsAProcess(String directory, int killAt) {
    return new Shell(given.directory)
        .run(
            "mkdir -p tmp; TMPDIR=$PWD/tmp KILL_AT=%d reduce a.txt -j1 --out-dir %s -- ./tool @@"
                .formatted(killAt, directory));
  }

  @Test
  @Tag("slow")
  void aKilledRunGoesOnAndEndsAsAnUnbrokenOne() throws Exception {
    useCountingTool();
    Path calls = given.directory.resolve("calls");
    assertThat(reduceAsAProcess("whole", 0).status()).isZero();
    long unbroken = Files.size(calls);
    Random seeded = new Random(6);
    for (String directory : List.of("first", "second", "third")) {
      // Within the search: the checks that follow it are made afresh by every run.
      int killAt = 5 + seeded.nextInt((int) unbroken * 2 / 3);
      Files.delete(calls);
      assertThat(reduceAsAProcess(directory, killAt).status()).isEqualTo(128 + 9);
      assertThat(given.read(directory + "/reduced.txt").split("\\s+")).containsAll(NEEDED);

      assertThat(reduceAsAProcess(directory, 0).status()).isZero();

      assertThat(Files.size(calls) - unbroken)
          .as("calls repeated after a kill at %d", killAt)
          .isLessThanOrEqualTo(6);
      assertThat(given.directory.resolve(directory + "/reduced.txt"))
          .hasSameBinaryContentAs(given.directory.resolve("whole/reduced.txt"));
      assertThat(given.directory.resolve("tmp")).isEmptyDirectory();
    }
  }

  @Test
  @Tag("slow")
  void anInterruptedRunOnIrKeepsItsBestAndGoesOn() throws Exception {
    given.useCase("ir-undefid");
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
    assertThat(given.shell("llvm-as-15 <out/reduced.ll | llvm-spirv-15 -o - | spirv-val"))
        .contains("has not been defined");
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
    useFakeTool();
    given.maxTime = Duration.ofNanos(1);

    assertThat(given.reduce().ending()).isEqualTo(Ending.OUT_OF_TIME);
  }

  @Test
  void aChangedToolIsAnotherReduction() throws Exception {
    useFakeTool();
    given.maxTime = Duration.ofMillis(1);
    given.reduceIn("out");
    rebuildTheTool();

    assertTakenByAnother();
    assertThat(given.reduceIn("new").steps()).hasSize(1);
  }

  private void rebuildTheTool() throws IOException {
    given.script("tool", given.read("tool") + "# rebuilt");
  }

  private void assertTakenByAnother() {
    assertThatThrownBy(() -> given.reduceIn("out"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("another input, command or tool");
  }

  @Test
  void aChangedToolInAShellCommandIsAnotherReduction() throws Exception {
    useCountingTool();
    given.maxTime = Duration.ofMillis(1);
    given.command = "true; " + given.command.replace("./", given.directory + "/");
    given.reduceIn("out");
    rebuildTheTool();

    assertTakenByAnother();
  }

  @Test
  @Tag("slow")
  void twoRunsCannotShareADirectory() throws Exception {
    useCountingTool();
    Path out = Files.createDirectory(given.directory.resolve("out"));
    try (Journal first = Journal.lock(out.resolve(Scenario.JOURNAL)).orElseThrow()) {
      assertThatThrownBy(() -> given.reduceIn("out")).hasMessageContaining("in use by another run");
      Shell.Done second = reduceAsAProcess("out", 0);
      assertThat(second.status()).isEqualTo(2);
      assertThat(second.err()).contains("another run");
    }
  }

  @Test
  void aRunThatStopsWhileItReplaysKeepsTheEarlierResult() throws Exception {
    useFakeTool();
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
    assertThat(given.directory.resolve("out/reduced.txt")).hasContent(whole.text());
  }

  @Test
  void anotherLlvmMakesAnotherReduction() throws Exception {
    given.maxTime = Duration.ofMillis(1);
    given.reduceIn("out");
    given.llvmBin = Path.of("/usr/lib/llvm-15/bin");

    assertTakenByAnother();
  }
}
