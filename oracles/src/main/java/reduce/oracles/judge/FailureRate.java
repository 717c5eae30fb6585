package reduce.oracles.judge;

/**
 * How often a failure shows, and so how many runs it takes to judge a test case.
 *
 * @param onInput the share of runs of a failing input that show it
 * @param onEmptyInput the share of runs that show it whatever the input
 */
public record FailureRate(double onInput, double onEmptyInput) {
  static final FailureRate STEADY = new FailureRate(1, 0);

  /** A flaky failure is missed on so small a share of the candidates that have it. */
  private static final double MISSED = 0.03;

  /** Chance failures pass for the real one on one candidate in so many. */
  private static final double CONVINCING = 10_000;

  /** Whether one run may be wrong. */
  public boolean isFlaky() {
    return !equals(STEADY);
  }

  /** How many runs in a row must succeed to rule the failure out. */
  public int repeats() {
    return onInput >= 1 ? 1 : (int) Math.ceil(Math.log(MISSED) / Math.log(1 - onInput));
  }

  /** Whether some runs leave no doubt either way, as a claim that a bug is fixed needs. */
  public boolean isSettledBy(int shown, int missed) {
    return isProvedBy(shown, missed) || odds(shown, missed) <= 1 / CONVINCING;
  }

  boolean isProvedBy(int shown, int missed) {
    return odds(shown, missed) >= CONVINCING;
  }

  boolean isRuledOutBy(int shown, int missed) {
    return odds(shown, missed) <= MISSED;
  }

  /** How much likelier such runs are on a failing input than on an empty one. */
  private double odds(int shown, int missed) {
    return Math.pow(onInput / onEmptyInput, shown)
        * Math.pow((1 - onInput) / (1 - onEmptyInput), missed);
  }

  /** The rate that an earlier run has stored under a prefix, or else this one, now stored. */
  FailureRate storedIn(Measurements measurements, String prefix) {
    double onEmpty = measurements.get(prefix + "rate").isPresent() ? 0 : onEmptyInput;
    return new FailureRate(
        measurements.fix(prefix + "rate", onInput),
        measurements.fix(prefix + "empty-rate", onEmpty));
  }
}
