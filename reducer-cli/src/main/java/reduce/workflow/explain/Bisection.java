package reduce.workflow.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.oracles.tools.OptimiserStage;
import reduce.workflow.reduction.Checkpoint;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Report;

/** Finds the pass of an optimiser that makes what a later tool refuses, or runs wrongly. */
record Bisection(Reproduction result, TestCase testCase, OptimiserStage optimiser) {
  /** On a source that was not reduced, the runs are dear and the change is too long to show. */
  private static final int MOST_LINES_OF_SOURCE = 200;

  /** A pass, and its place among all that run. */
  record Found(String pass, int number) {}

  /** The pass after which a result first fails, if it succeeds without the optimiser. */
  static Optional<Report.BlamedPass> of(Checkpoint step) throws InterruptedException {
    Reproduction result = step.confirmed();
    String file = step.names().text();
    if (result.failure().isWrongResult()) {
      return new FaultyPass(result).blamed(file);
    }
    boolean isWorthIt =
        result.failure().isSteadyCrash()
            && result.setup().input().kind().isParsed()
            && result.document().sizes().lines() <= MOST_LINES_OF_SOURCE;
    return isWorthIt ? of(result, result.trial().testCase(), file) : Optional.empty();
  }

  static Optional<Report.BlamedPass> of(Reproduction result, TestCase testCase, String file)
      throws InterruptedException {
    Optional<Bisection> bisection =
        OptimiserStage.in(testCase.command(), result.host().toolbox())
            .map(optimiser -> new Bisection(result, testCase, optimiser));
    Optional<Found> found = bisection.isPresent() ? bisection.get().search() : Optional.empty();
    return found.isPresent() ? bisection.get().changeBy(found.get(), file) : Optional.empty();
  }

  Optional<Found> search() throws InterruptedException {
    Trial without = runWith(0);
    List<String> passes = OptimiserStage.passesIn(without.run().allOutput());
    if (fails(without) || passes.isEmpty()) {
      return Optional.empty();
    }
    int passing = 0;
    // The passes that run make room for more, so the list of those that were skipped is too short.
    int failing = OptimiserStage.MOST_PASSES;
    for (int limit = passes.size() / 2;
        failing - passing > 1;
        limit = failing == OptimiserStage.MOST_PASSES ? 2 * limit + 1 : (passing + failing) / 2) {
      if (limit >= OptimiserStage.MOST_PASSES) {
        return Optional.empty();
      }
      Trial trial = runWith(limit);
      if (fails(trial)) {
        failing = limit;
        passes = OptimiserStage.passesIn(trial.run().allOutput());
      } else {
        passing = limit;
      }
    }
    return failing > passes.size()
        ? Optional.empty()
        : Optional.of(new Found(passes.get(failing - 1), failing));
  }

  private Trial runWith(int passes) throws InterruptedException {
    return result
        .setup()
        .runner()
        .run(testCase.with(optimiser.limitedTo(passes)), result.failure().limits());
  }

  private boolean fails(Trial trial) {
    return result.failure().isShownIn(trial);
  }

  private Optional<Report.BlamedPass> changeBy(Found found, String file)
      throws InterruptedException {
    int number = found.number();
    Limits limits = result.failure().limits();
    return result
        .setup()
        .runner()
        .salvage(
            testCase.with(optimiser.printingUpTo(number)),
            OptimiserStage.LOG,
            limits.withTime(limits.time().multipliedBy(2)))
        .flatMap(log -> OptimiserStage.changeBy(number, new String(log, UTF_8)))
        .map(
            change ->
                new Report.BlamedPass(
                    found.pass(), file, Diff.brief(change.before(), change.after())));
  }
}
