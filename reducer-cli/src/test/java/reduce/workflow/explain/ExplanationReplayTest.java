package reduce.workflow.explain;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.ExplanationReplay;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.stored.Explanation;

/** Two small real failures. {@code bench/corpus-tests} does the same for twelve of the corpus. */
@Tag("slow")
class ExplanationReplayTest extends ScenarioTestBase {
  @Test
  void nothingMattersIfOnlyDeletingTheTriggerHelps() throws Exception {
    given.useSmallCase("ir-freeze");

    Explanation explanation = new ExplanationReplay(given).assertEachStatementHolds();

    assertThat(explanation.variations()).isEmpty();
  }

  @Test
  void aSubstitutionThatHelpsIsReported() throws Exception {
    given.useSmallCase("ir-bitwidth");

    Explanation explanation = new ExplanationReplay(given).assertEachStatementHolds();

    assertThat(explanation.variations())
        .extracting(variation -> variation.describe(code -> code))
        .containsExactly("passes with i8 in place of i2");
  }
}
