package reduce.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.chain.Outcome;

/** Real failures whose results and costs may fall, but not rise. */
@Tag("corpus")
class CorpusBudgetsTest extends ScenarioTestBase {
  @ParameterizedTest
  @CsvSource({
    "ir-ascast, 32, 24",
    "ir-dbgptr, 83, 35",
    "ir-loopexits, 48, 39",
    "cl-kernelcall, 17, 32"
  })
  void aCaseKeepsWithinItsTokensAndCalls(String name, int tokens, int calls) throws Exception {
    given.useCase(name);

    Outcome outcome = given.reduce();

    assertThat(outcome.steps().get(0).after().tokens()).isBetween(1L, (long) tokens);
    assertThat(outcome.statistics().calls()).isLessThanOrEqualTo(calls);
  }
}
