package reduce.workflow.steps;

import java.util.List;
import java.util.Optional;
import reduce.oracles.judge.TestRunner;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;

/**
 * Runs the final command on the final file, alone and with no flags of ours, for the report to
 * quote.
 */
record Confirm(Searcher searcher) implements Step {
  @Override
  public Reduced apply(Reduced start) throws InterruptedException {
    Problem problem = start.problem();
    TestRunner runner = problem.setup().runner();
    if (runner.extraFlags().apply(problem.command()).equals(problem.command())) {
      return start;
    }
    Optional<Reduced> alone =
        searcher.hurried(problem).on(runner.bare()).demanding(List.of(), List.of()).confirm();
    if (alone.isEmpty()) {
      searcher
          .statistics()
          .warning(
              "the result did not fail when it was run alone; it may need files from beside the original");
    }
    return new Reduced(problem, alone.orElse(start).trial());
  }
}
