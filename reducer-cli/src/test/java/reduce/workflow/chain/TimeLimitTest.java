package reduce.workflow.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.UserError;
import reduce.oracles.process.Run;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.stored.Ending;

/** Calls that never end are stopped in each phase. No test here looks at how long that takes. */
class TimeLimitTest extends ScenarioTestBase {
  private static Run neverEnd() throws InterruptedException {
    new CountDownLatch(1).await();
    throw new AssertionError();
  }

  private FakeTool useTool() throws Exception {
    given.maxTime = Duration.ofSeconds(1);
    return given.useFakeTool(
        "one\ntrigger\n",
        (flags, text, limit) -> text.contains("trigger") ? "LLVM ERROR: no" : FakeTool.PASSES);
  }

  @Test
  @Tag("slow")
  void aFirstRunThatNeverEndsIsStoppedAndNamed() throws Exception {
    useTool();
    given.useRunner(call -> neverEnd());

    assertThatThrownBy(given::bundle)
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll("--max-time ran out", "./tool @@", "add --timeout");
  }

  @Test
  @Tag("slow")
  void aUserWhoGaveATimeoutIsNotToldToAddOne() throws Exception {
    useTool();
    given.useRunner(call -> neverEnd());
    given.timeout = Duration.ofHours(1);

    assertThatThrownBy(given::bundle)
        .hasMessageContaining("longer --max-time")
        .hasMessageNotContaining("--timeout");
  }

  @Test
  @Tag("slow")
  void aReportWhoseScriptNeverEndsIsNotWritten() throws Exception {
    FakeTool tool = useTool();
    given.useRunner(
        call ->
            call.testCase().command().toString().contains("repro.sh")
                ? neverEnd()
                : tool.run(call));

    Bundle bundle = given.bundle();

    assertThat(bundle.report().ending()).isEqualTo(Ending.OUT_OF_TIME);
    assertThat(given.directory.resolve(bundle.directory()))
        .isDirectoryContaining("glob:**/reduced.txt")
        .isDirectoryNotContaining("glob:**/ISSUE.md");
  }

  @Test
  void nothingIsKeptBackForAReportThatCannotBeMadeInTime() {
    given.maxTime = Duration.ofHours(1);
    TimeLimit limit = new TimeLimit(given.request());

    assertThat(limit.reserveFor(Duration.ofMillis(1))).isEqualTo(Duration.ofMinutes(12));
    assertThat(limit.reserveFor(Duration.ofMinutes(20))).isZero();
  }
}
