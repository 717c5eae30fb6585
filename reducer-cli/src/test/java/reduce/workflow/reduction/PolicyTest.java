package reduce.workflow.reduction;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.harness.StepResults.failureRateOf;
import static reduce.harness.StepResults.outputOf;
import static reduce.harness.StepResults.signatureOf;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.chain.Outcome;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Progress;
import reduce.workflow.stored.Ending;
import reduce.workflow.stored.Report;

/** What the workflow decides, with a tool that is no process. */
class PolicyTest extends ScenarioTestBase {
  private void useToolWithTwoBugs() throws IOException {
    given.useFakeTool(
        "one\nalpha\ntwo\nomega\nthree\n",
        (flags, text, limit) ->
            text.contains("alpha")
                ? "LLVM ERROR: " + (text.contains("omega") ? "ours" : "other")
                : FakeTool.PASSES);
  }

  @Test
  void savesTheSmallestInputOfAnotherBug() throws Exception {
    useToolWithTwoBugs();
    assertThat(given.reduce().statistics().otherBugs())
        .singleElement()
        .satisfies(bug -> assertThat(bug.signature().detail()).isEqualTo("other"))
        .satisfies(bug -> assertThat(bug.text().strip()).isEqualTo("alpha"));
  }

  @Test
  void aLooseRegexDecidesAloneAndTheReportNamesWhatTheResultShows() throws Exception {
    useToolWithTwoBugs();
    given.regex = "LLVM ERROR";
    assertThat(given.result().text()).contains("omega");

    given.loose = true;
    StepResult loose = given.result();
    assertThat(loose.text()).doesNotContain("omega");
    assertThat(signatureOf(loose).detail()).isEqualTo("other");
  }

  @Test
  void aLooseRunThatIsStoppedNamesWhatItsBestShows() throws Exception {
    useToolWithTwoBugs();
    given.regex = "LLVM ERROR";
    given.loose = true;
    given.listener =
        new Listener() {
          @Override
          public void progress(Progress progress) {
            if (progress.size().lines() == 1) {
              Thread.currentThread().interrupt();
            }
          }
        };
    Outcome stopped = given.reduce();
    assertThat(stopped.ending()).isEqualTo(Ending.INTERRUPTED);
    assertThat(outputOf(stopped.steps().get(0))).isEqualTo("LLVM ERROR: other");
  }

  @ParameterizedTest(name = "with {0} lines and {1} bytes of filler")
  @CsvSource({"0, 0", "0, 2000000", "30000, 0"})
  void theCommandKeepsOnlyTheFlagsThatTheBugNeeds(int lines, int bytes) throws Exception {
    // With no "beta" the tool fails without --fast too, which is another bug in the same words.
    given.useFakeTool(
        "alpha\nbeta\n" + "more\n".repeat(lines) + "x".repeat(bytes),
        (flags, text, limit) ->
            flags.contains("+b")
                    && text.contains("alpha")
                    && (flags.contains("--fast") || !text.contains("beta"))
                ? "LLVM ERROR: x"
                : FakeTool.PASSES);
    given.command = "A=1 ./tool @@ -g --ext=+a,+b,+c --fast -O 2";
    given.keepCommand = false;

    StepResult result = given.result();

    assertThat(result.command()).hasToString("./tool @@ --ext=+b --fast");
    assertThat(result.text()).contains("alpha", "beta").doesNotContain("more", "x");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aFailureOfOneCallInThreeIsStillReduced(int firstToFail) throws Exception {
    AtomicInteger calls = new AtomicInteger();
    given.useFakeTool(
        "one\ntwo\nalpha\nthree\n",
        (flags, text, limit) ->
            calls.incrementAndGet() % 3 == firstToFail && text.contains("alpha")
                ? "LLVM ERROR: x"
                : FakeTool.PASSES);

    StepResult result = given.result();

    assertThat(failureRateOf(result)).isBetween(0.2, 0.5);
    assertThat(result.text().strip()).isEqualTo("alpha");
  }

  @Test
  void aHangIsReducedAndASlowRunDoesNotPassForIt() throws Exception {
    given.useFakeTool(
        "one\nspin\nslow\n",
        (flags, text, limit) ->
            (text.contains("spin") && text.contains("slow"))
                    || (!text.isBlank() && limit.toMillis() < 600)
                ? FakeTool.HANGS
                : FakeTool.PASSES);
    given.timeout = Duration.ofMillis(400);

    StepResult result = given.result();

    assertThat(signatureOf(result).isHang()).isTrue();
    assertThat(result.text()).contains("spin", "slow").doesNotContain("one");
  }

  @Test
  void aFinishedRunIsReplayedAndNotSearchedAgain() throws Exception {
    FakeTool tool =
        given.useFakeTool(
            "word\n".repeat(200) + "alpha\n",
            (flags, text, limit) -> text.contains("alpha") ? "LLVM ERROR: x" : FakeTool.PASSES);
    Outcome first = given.reduceIn("out");
    int searched = first.statistics().passes().stream().mapToInt(Report.PassCost::calls).sum();

    Outcome second = given.reduceIn("out");

    assertThat(searched).isPositive();
    assertThat(second.statistics().passes()).allMatch(pass -> pass.calls() == 0);
    assertThat(first.statistics().calls() + second.statistics().calls())
        .isEqualTo(tool.calls.get());
    assertThat(second.steps().get(0).text()).isEqualTo(first.steps().get(0).text());
  }
}
