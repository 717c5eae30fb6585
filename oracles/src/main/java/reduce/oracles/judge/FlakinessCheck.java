package reduce.oracles.judge;

import java.util.List;
import java.util.Optional;
import reduce.engine.Verdict;
import reduce.oracles.UserError;
import reduce.oracles.process.TestCase;

/**
 * Measures how often a failure shows on the original and on an empty input.
 *
 * @param empty the original with nothing in its input, if that is well formed
 */
public record FlakinessCheck(TestCase original, Optional<TestCase> empty) {
  /** Enough to measure a rate roughly, and to find a failure of one run in three. */
  public static final int SAMPLE_RUNS = 15;

  /** An empty input that fails so many times in a row does not do so by chance. */
  private static final int RUNS_IN_A_ROW = 5;

  /** The input must fail at least so many times as often as an empty one. */
  private static final int CLEARLY_MORE = 2;

  /** The failure at its rate on the original, which has shown it once after some misses. */
  public Failure measure(Failure failure, int misses) throws InterruptedException {
    double rate = (1.0 + count(failure, original, SAMPLE_RUNS)) / (SAMPLE_RUNS + 1 + misses);
    return failure.at(new FailureRate(rate, 0));
  }

  /** A run of another bug that the user asks for, if the original shows that in most runs. */
  public Optional<Trial> commonerThan(Failure measured, FailureSpec spec)
      throws InterruptedException {
    if (measured.rate().onInput() >= 0.5) {
      return Optional.empty();
    }
    List<Trial> runs = measured.sample(SAMPLE_RUNS, original);
    return runs.stream()
        .filter(run -> spec.findsBugIn(run) && !run.timedOut())
        .filter(run -> measured.verdictOn(run) instanceof Verdict.OtherFailure)
        .filter(
            run ->
                2 * runs.stream().filter(Symptom.asked(spec, run)::isShownBy).count() > runs.size())
        .findFirst();
  }

  /** The failure told apart from what an empty input does; nothing if that always fails so. */
  public Optional<Failure> againstEmptyInput(Failure failure) throws InterruptedException {
    int shown = 0;
    while (empty.isPresent() && failure.isFakedBy(empty.get())) {
      if (++shown == RUNS_IN_A_ROW || failure.isSlowToShow()) {
        return Optional.empty();
      }
    }
    return Optional.of(
        shown > 0 || failure.rate().isFlaky() ? withEmptyRate(failure, shown) : failure);
  }

  /**
   * Runs a result some more times, since lucky first runs can hide that a tool is flaky, or that it
   * fails now and then on any input.
   */
  public Failure recheck(Failure failure, TestCase result, int runs, Measurements stored)
      throws InterruptedException {
    FailureRate assumed = failure.rate();
    if (assumed.onEmptyInput() > 0 || failure.isSlowToShow()) {
      return failure;
    }
    Failure measured = failure;
    if (stored.get("late-rate").isEmpty()
        && (assumed.isFlaky() || count(failure, result, runs) < runs)) {
      double rate = (count(failure, result, SAMPLE_RUNS) + 1.0) / (SAMPLE_RUNS + 2);
      if (!assumed.isFlaky() || assumed.onInput() >= CLEARLY_MORE * rate) {
        measured = withEmptyRate(failure.at(new FailureRate(rate, 0)), 0);
      }
    }
    return failure.at(measured.rate().storedIn(stored, "late-"));
  }

  /**
   * The failure at its rate on a result that has had it, and has now missed it; nothing if it is
   * gone. However steady a tool has seemed, one miss does not show that.
   */
  public Optional<Failure> afterMiss(Failure failure, TestCase result) throws InterruptedException {
    int runs = failure.isSlowToShow() ? 1 : sampleFor(failure);
    int shown = count(failure, result, runs);
    if (shown == 0 || shown == runs) {
      return shown == 0 ? Optional.empty() : Optional.of(failure);
    }
    double onResult = (double) shown / runs;
    double onEmpty = rateOnEmpty(failure.at(new FailureRate(onResult, 0)), 0);
    return Optional.of(failure.at(new FailureRate(onResult, onEmpty)))
        .filter(any -> onResult >= CLEARLY_MORE * onEmpty);
  }

  private Failure withEmptyRate(Failure failure, int seen) throws InterruptedException {
    double onEmpty = rateOnEmpty(failure, seen);
    if (onEmpty == 0) {
      return failure;
    }
    double onInput = measure(failure, 0).rate().onInput();
    if (onInput < CLEARLY_MORE * onEmpty) {
      throw UserError.doesNotFail(
          "the command fails in %.0f%% of runs on the input, and in %.0f%% on an empty input, so the input is not clearly the cause"
              .formatted(100 * onInput, 100 * onEmpty));
    }
    return failure.at(new FailureRate(onInput, onEmpty));
  }

  private double rateOnEmpty(Failure failure, int seen) throws InterruptedException {
    int runs = sampleFor(failure);
    int shown = empty.isEmpty() ? 0 : failure.count(runs, empty.get(), failure::isFakedBy);
    return (double) (seen + shown) / (seen + runs);
  }

  /** Runs enough to see failures at half the rate that is known so far. */
  private static int sampleFor(Failure failure) {
    return Math.max(SAMPLE_RUNS, CLEARLY_MORE * failure.rate().repeats());
  }

  private static int count(Failure failure, TestCase testCase, int runs)
      throws InterruptedException {
    return failure.count(runs, testCase, failure.at(FailureRate.STEADY)::isShownBy);
  }
}
