package reduce.workflow.explain;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.ExplanationReplay;
import reduce.harness.ScenarioTestBase;

/** One small real failure. {@code bench/corpus-tests} does the same for twelve of the corpus. */
@Tag("slow")
class ExplanationReplayTest extends ScenarioTestBase {
  @Test
  void eachStatementOfAnExplanationHolds() throws Exception {
    given.useSmallCase("ir-freeze");

    new ExplanationReplay(given).assertEachStatementHolds();
  }
}
