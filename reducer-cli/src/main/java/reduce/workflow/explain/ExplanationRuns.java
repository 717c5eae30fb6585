package reduce.workflow.explain;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import reduce.engine.Cache;
import reduce.oracles.ByteText;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reproducer.Reproduction;

/** Makes the runs of an explanation within its budget of time, and none of them twice. */
final class ExplanationRuns {
  /** Together they may take a third of the time of the reduction, or else this long. */
  private static final long LEAST_MILLIS = 5_000;

  private final RunStatistics statistics;
  private final LongAdder spentMillis = new LongAdder();
  private final Map<String, Trial> made = new ConcurrentHashMap<>();

  ExplanationRuns(RunStatistics statistics) {
    this.statistics = statistics;
  }

  /** Runs a command on the files of a test case, unless the budget has ended. */
  Optional<Trial> of(Reproduction on, Command command) throws InterruptedException {
    TestCase testCase = on.trial().testCase().with(command);
    String key = Cache.digest(ByteText.asText(testCase.input().bytes())) + command;
    if (!made.containsKey(key) && !isSpent()) {
      Trial trial = on.setup().runner().run(testCase, limitsFor(on));
      spend(trial.run().time());
      made.put(key, trial);
    }
    return Optional.ofNullable(made.get(key));
  }

  /** A run that avoids the failure may take far longer than the first, so it gets more time. */
  private Limits limitsFor(Reproduction on) {
    Limits own = on.failure().limitsFor(on.trial().testCase());
    long left = millisLeft();
    return on.failure().isSlowToShow()
        ? own
        : own.withTime(
            Duration.ofMillis(Math.min(left, Math.max(own.time().toMillis(), left / 2))));
  }

  void spend(Duration time) {
    spentMillis.add(time.toMillis());
  }

  boolean isSpent() {
    return millisLeft() <= 0;
  }

  private long millisLeft() {
    long spent = spentMillis.sum();
    return Math.max(LEAST_MILLIS, (statistics.elapsed().toMillis() - spent) / 3) - spent;
  }
}
