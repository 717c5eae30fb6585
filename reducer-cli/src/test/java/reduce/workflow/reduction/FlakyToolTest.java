package reduce.workflow.reduction;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.UserError;
import reduce.workflow.check.BundleCheck;

/** A tool that now and then fails on anything must not lead to a result that has lost the bug. */
class FlakyToolTest extends ScenarioTestBase {
  private void useTool(double onInput, double onAnything, int seed) throws IOException {
    Random random = new Random(seed);
    given.useFakeTool(
        "one\ntwo\nthree\nalpha\nfour\nfive\nsix\n",
        (flags, text, limit) ->
            random.nextDouble() < (text.contains("alpha") ? onInput : onAnything)
                ? "LLVM ERROR: x"
                : FakeTool.PASSES);
  }

  @ParameterizedTest
  @CsvSource({"1, 0.05", "1, 0.1", "1, 0.3", "0.8, 0.1"})
  void theResultFailsClearlyMoreOftenThanAnEmptyInput(double onInput, double onAnything)
      throws Exception {
    for (int seed = 0; seed < 10; seed++) {
      useTool(onInput, onAnything, seed);

      assertThat(given.result().text())
          .as("seed %d", seed)
          .contains("alpha")
          .doesNotContain("one", "six");
    }
  }

  @Test
  void anInputThatFailsNoMoreOftenThanAnEmptyOneIsNotReduced() throws Exception {
    useTool(0.4, 0.4, 1);

    given.assertUserError(
        UserError.Reason.DOES_NOT_FAIL, "on an empty input", "not clearly the cause");
  }

  @Test
  void checkDoesNotTakeAFixedToolsChanceFailuresForTheBug() throws Exception {
    Random random = new Random(0);
    AtomicBoolean isFixed = new AtomicBoolean();
    given.useFakeTool(
        "one\nalpha\n",
        (flags, text, limit) -> {
          boolean hasBug = !isFixed.get() && (text.contains("alpha") || flags.contains("repro.sh"));
          return random.nextDouble() < (hasBug ? 0.7 : 0.15) ? "LLVM ERROR: x" : FakeTool.PASSES;
        });

    assertThat(given.checkedBundle().report().emptyInputRate()).isPositive();
    isFixed.set(true);
    assertThat(given.check("a.repro")).containsOnly(BundleCheck.Status.FIXED);
  }
}
