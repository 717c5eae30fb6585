package reduce.workflow.explain;

import java.util.List;
import java.util.Optional;
import reduce.oracles.ByteText;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestCase;
import reduce.oracles.spi.PassList;
import reduce.oracles.tools.OptimiserStage;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Report;

/** Finds the pass after which a wrong result first shows, and holds a search to that pass. */
record FaultyPass(Reproduction base) {
  /** The pass of the tool at fault, or else that of an optimiser before it. */
  Optional<Report.BlamedPass> blamed(String file) throws InterruptedException {
    TestCase testCase = quick(base.trial());
    Optional<PassList.Step> step = new PassListBisection(base, testCase, faultyStage()).search();
    return step.isEmpty()
        ? Bisection.of(base, testCase, file)
        : step.map(
            found ->
                new Report.BlamedPass(
                    found.pass(), file, Diff.brief(found.before(), found.after())));
  }

  /** The demand that the pass be the same as on the start, if a result has moved to another. */
  List<Condition> againstDrift(Reproduction result) throws InterruptedException {
    Optional<String> pass = ownPassIn(base.trial());
    Condition.Test staysThere =
        trial -> pass.equals(ownPassIn(trial.of(trial.testCase().with(base.command()))));
    return pass.isEmpty() || staysThere.isMetBy(result.trial())
        ? List.of()
        : List.of(Condition.that("the result first goes wrong after " + pass.get(), staysThere));
  }

  /** An earlier tool's pass only makes the trigger, and another may do so as well. */
  private Optional<String> ownPassIn(Trial trial) throws InterruptedException {
    TestCase testCase = quick(trial);
    int faulty = faultyStage();
    Optional<OptimiserStage> optimiser =
        OptimiserStage.in(testCase.command(), base.host().toolbox())
            .filter(stage -> stage.index() == faulty);
    return optimiser.isPresent()
        ? new Bisection(base, testCase, optimiser.get()).search().map(Bisection.Found::pass)
        : new PassListBisection(base, testCase, faulty).search().map(PassList.Step::pass);
  }

  private int faultyStage() {
    return Blame.of(base, Evidence.of(base.failure(), base.trial())).stage().orElseThrow();
  }

  /** The test case has had the full comparison, and the quick one tells as well where it begins. */
  private TestCase quick(Trial trial) throws InterruptedException {
    String text = ByteText.asText(trial.testCase().input().bytes());
    return base.with(base.document(), trial)
        .testCaseOf(text, base.representation().quick())
        .orElseThrow();
  }
}
