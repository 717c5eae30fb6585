package reduce.workflow.steps;

import java.util.ArrayList;
import java.util.List;
import reduce.engine.Verdict;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.Condition;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;

/**
 * Holds a step's result to the command as the user gave it, and to each flag without which its
 * start passes. A flag without which the start fails in another way only clears the road to the
 * bug.
 */
record KeepNeededFlags(Searcher searcher, Command given, Step step) implements Step {
  @Override
  public Reduced apply(Reduced start) throws InterruptedException {
    Problem problem = start.problem();
    List<Condition> closing = new ArrayList<>(problem.closingConditions());
    if (!given.equals(problem.command())) {
      closing.add(
          Condition.that(given + " fails so too", trial -> problem.shows(given, trial.input())));
    }
    List<Command> shorter = new CommandLanguage().withoutEachFlag(problem.command());
    Pool pool = problem.setup().host().pool();
    List<Verdict> verdicts =
        pool.map(shorter, without -> searcher.ask(Part.COMMAND, problem, without.toString()));
    for (int flag = 0; flag < shorter.size(); flag++) {
      Command without = shorter.get(flag);
      if (verdicts.get(flag) instanceof Verdict.Passes) {
        closing.add(
            Condition.that(
                without + " does not fail so", trial -> !problem.shows(without, trial.input())));
      }
    }
    return step.apply(start.with(same -> same.demanding(problem.conditions(), closing)))
        .with(result -> result.demanding(problem.conditions(), problem.closingConditions()));
  }
}
