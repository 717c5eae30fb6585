package reduce.workflow.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import reduce.oracles.Encoder;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.oracles.tools.Optimiser;
import reduce.workflow.problem.Problem;
import reduce.workflow.stored.Report;

/** Finds the pass of an optimiser that makes what a later tool refuses. */
record Bisection(Problem problem, Optimiser optimiser) {
  /** On a source that was not reduced, the runs are dear and the change is too long to show. */
  private static final int MOST_LINES_OF_SOURCE = 200;

  /** The pass after which a result first fails, if it passes without the optimiser. */
  static Optional<Report.BlamedPass> of(Problem problem) throws InterruptedException {
    Optional<Optimiser> optimiser =
        Optimiser.in(problem.command(), problem.setup().host().toolbox());
    boolean isWorthIt =
        problem.symptom() instanceof Symptom.Crash
            && problem.rate() == 1
            && problem.setup().input().kind().isParsed()
            && problem.document().sizes().lines() <= MOST_LINES_OF_SOURCE;
    return optimiser.isPresent() && isWorthIt
        ? new Bisection(problem, optimiser.get()).search()
        : Optional.empty();
  }

  private Optional<Report.BlamedPass> search() throws InterruptedException {
    byte[] file;
    try {
      file = problem.form().exact().encode(problem.document().text());
    } catch (Encoder.Malformed e) {
      return Optional.empty();
    }
    Trial without = problem.setup().runner().run(optimiser.limitedTo(0), file, problem.limits());
    List<String> passes = Optimiser.passesIn(without.run().allOutput());
    if (problem.symptom().isShownBy(without) || passes.isEmpty()) {
      return Optional.empty();
    }
    int passing = 0;
    // The passes that run make room for more, so the list of those that were skipped is too short.
    int failing = Optimiser.MOST_PASSES;
    for (int limit = passes.size() / 2;
        failing - passing > 1;
        limit = failing == Optimiser.MOST_PASSES ? 2 * limit + 1 : (passing + failing) / 2) {
      if (limit >= Optimiser.MOST_PASSES) {
        return Optional.empty();
      }
      Trial trial =
          problem.setup().runner().run(optimiser.limitedTo(limit), file, problem.limits());
      if (problem.symptom().isShownBy(trial)) {
        failing = limit;
        passes = Optimiser.passesIn(trial.run().allOutput());
      } else {
        passing = limit;
      }
    }
    return failing > passes.size()
        ? Optional.empty()
        : changeBy(passes.get(failing - 1), failing, file);
  }

  /** A pass that crashes, or that belongs to the back end, makes no change that IR shows. */
  private Optional<Report.BlamedPass> changeBy(String pass, int number, byte[] file)
      throws InterruptedException {
    Optional<String> before = irAfter(number - 1, file);
    Optional<String> after = irAfter(number, file);
    return before.isEmpty() || after.isEmpty() || before.equals(after)
        ? Optional.empty()
        : Optional.of(new Report.BlamedPass(pass, Diff.brief(before.get(), after.get())));
  }

  private Optional<String> irAfter(int passes, byte[] file) throws InterruptedException {
    return problem
        .setup()
        .runner()
        .produce(optimiser.printingAfter(passes), file, Optimiser.PRINTED, problem.limits())
        .map(text -> Optimiser.codeOf(new String(text, UTF_8)));
  }
}
