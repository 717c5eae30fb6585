package reduce.workflow.steps;

import java.util.Optional;
import reduce.oracles.judge.Symptom;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;

/**
 * Shrinks the document. Two lucky first runs can hide that a failure is flaky, so it asks again.
 */
record ShrinkInput(Searcher searcher) implements Step {
  /** The result is run again once for so many verdicts. */
  private static final int VERDICTS_PER_RECHECK = 100;

  private static final int MOST_RECHECKS = 5;

  @Override
  public Reduced apply(Reduced start) throws InterruptedException {
    int before = searcher.statistics().verdicts();
    Problem result = searcher.shrink(Part.INPUT, start.problem());
    Optional<Reduced> confirmed = searcher.confirm(result);
    int rechecks =
        confirmed.isEmpty()
            ? MOST_RECHECKS
            : (searcher.statistics().verdicts() - before) / VERDICTS_PER_RECHECK;
    double rate =
        result.rate() < 1 ? result.rate() : lateRate(result, Math.min(rechecks, MOST_RECHECKS));
    if (rate < result.rate()) {
      confirmed = searcher.confirm(searcher.shrink(Part.INPUT, result.atRate(rate)));
    }
    return confirmed.isPresent()
        ? confirmed.get()
        : searcher.shrinkStrictly(Part.INPUT, start.with(problem -> problem.atRate(rate)));
  }

  /** The journal fixes it, so that a run which goes on makes the same choice. */
  private double lateRate(Problem result, int rechecks) throws InterruptedException {
    String name = "late-rate" + searcher.checkpoint().names().key();
    Optional<Double> known = searcher.journal().fixed(name);
    if (known.isPresent()) {
      return known.get();
    }
    boolean isSteady =
        rechecks == 0
            || result.symptom() instanceof Symptom.Hang
            || result.sampleRate(rechecks) == 1;
    int runs = Problem.SAMPLE_RUNS;
    return searcher
        .journal()
        .fix(name, isSteady ? 1 : (result.sampleRate(runs) * runs + 1) / (runs + 2));
  }
}
