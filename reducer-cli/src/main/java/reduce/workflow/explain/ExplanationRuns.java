package reduce.workflow.explain;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import reduce.engine.Cache;
import reduce.oracles.ByteText;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.workflow.problem.Problem;
import reduce.workflow.steps.RunStatistics;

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

  /** Runs a command on a file. There is no run to show if the budget has ended. */
  Optional<Trial> of(Problem problem, Command command, byte[] file) throws InterruptedException {
    String key = Cache.digest(ByteText.asText(file)) + command;
    if (!made.containsKey(key) && !isSpent()) {
      Trial trial = problem.setup().runner().run(command, file, limitsFor(problem));
      spend(trial.run().time());
      made.put(key, trial);
    }
    return Optional.ofNullable(made.get(key));
  }

  /**
   * A run that gets past the failure may take far longer than the first, but not all that is left.
   */
  private Limits limitsFor(Problem problem) {
    Limits own = problem.limits();
    long left = millisLeft();
    return problem.symptom() instanceof Symptom.Hang
        ? own
        : own.withTime(
            Duration.ofMillis(Math.min(left, Math.max(own.time().toMillis(), left / 2))));
  }

  /** Counts a run that was made elsewhere. */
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
