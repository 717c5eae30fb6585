package reduce.workflow.reduction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.UserError;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Report;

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

  /** The first run of the input, and one in ten after that, fails in a way of its own. */
  private void useToolWithARareFailure() throws IOException {
    AtomicInteger runs = new AtomicInteger();
    given.useFakeTool(
        "one\nalpha\n",
        (flags, text, limit) -> {
          if (!text.contains("alpha") && !flags.contains("repro.sh")) {
            return FakeTool.PASSES;
          }
          return runs.getAndIncrement() % 10 == 0 ? "LLVM ERROR: rare" : "LLVM ERROR: common";
        });
  }

  @Test
  void ofTwoFailuresTheCommonOneIsReducedThoughTheRareOneCameFirst() throws Exception {
    useToolWithARareFailure();

    Report report = given.bundle().report();

    assertThat(report.main().signature().detail()).isEqualTo("common");
    assertThat(report.failureRate()).isBetween(0.8, 0.95);
  }

  @Test
  void aRegexChoosesTheRareFailure() throws Exception {
    useToolWithARareFailure();
    given.regex = "rare";

    assertThat(given.bundle().report().main().signature().detail()).isEqualTo("rare");
  }

  /** The tool is steady up to a certain call, and from there on misses one run in four. */
  private void useToolThatTurnsFlaky(BiPredicate<String, String> isFirstMiss) throws IOException {
    AtomicBoolean isFlaky = new AtomicBoolean();
    AtomicInteger runs = new AtomicInteger();
    given.useFakeTool(
        "one\nalpha\n",
        (flags, text, limit) -> {
          isFlaky.compareAndSet(false, isFirstMiss.test(flags, text));
          boolean hasBug =
              (text.contains("alpha") && flags.contains("-g")) || flags.contains("repro.sh");
          return hasBug && !(isFlaky.get() && runs.getAndIncrement() % 4 == 0)
              ? "LLVM ERROR: x"
              : FakeTool.PASSES;
        });
    given.command += " -g";
  }

  @Test
  void aToolThatFirstMissesInTheLastCheckGetsAReportWithItsRateAndNoExplanation() throws Exception {
    given.keepCommand = false;
    given.explain = true;
    useToolThatTurnsFlaky((flags, text) -> false);
    assertThat(given.bundle().report().explanation()).isNotEqualTo(new Explanation());
    useToolThatTurnsFlaky((flags, text) -> flags.contains("repro.sh"));

    Report report = given.bundle().report();

    assertThat(report.confirmed()).isTrue();
    assertThat(report.warnings()).isEmpty();
    assertThat(report.failureRate()).isBetween(0.7, 0.8);
    assertThat(report.explanation()).isEqualTo(new Explanation());
  }

  @Test
  void aStoredResultIsNotGivenUpForOneMiss() throws Exception {
    AtomicBoolean isStored = new AtomicBoolean();
    useToolThatTurnsFlaky((flags, text) -> isStored.get() && text.strip().equals("alpha"));
    given.bundle();
    isStored.set(true);

    assertThat(given.bundle().directory()).hasFileName("a.repro");
  }

  @Test
  void aResultThatFailsOnlyByChanceAtTheEndGetsNoReport() throws Exception {
    AtomicBoolean isFixed = new AtomicBoolean();
    AtomicInteger runs = new AtomicInteger();
    given.useFakeTool(
        "one\nalpha\n",
        (flags, text, limit) -> {
          isFixed.compareAndSet(false, flags.contains("repro.sh"));
          boolean fails = isFixed.get() ? runs.incrementAndGet() % 5 == 0 : text.contains("alpha");
          return fails ? "LLVM ERROR: x" : FakeTool.PASSES;
        });

    assertThatThrownBy(given::bundle).hasMessageContaining("no longer fails");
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
