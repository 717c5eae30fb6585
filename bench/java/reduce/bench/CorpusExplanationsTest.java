package reduce.bench;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.ExplanationReplay;
import reduce.harness.ScenarioTestBase;

/** The explanations of real failures are true. */
@Tag("corpus")
class CorpusExplanationsTest extends ScenarioTestBase {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ir-ascast",
        "ir-flags",
        "ir-freeze",
        "ir-iface",
        "ir-opaque",
        "ir-select",
        "ir-undefid",
        "cl-block",
        "cl-kernelcall",
        "cl-satadd",
        "spv-read-nullscalar",
        "spv-val-dominator"
      })
  void eachStatementHolds(String name) throws Exception {
    given.useCase(name);

    new ExplanationReplay(given).assertEachStatementHolds();
  }
}
