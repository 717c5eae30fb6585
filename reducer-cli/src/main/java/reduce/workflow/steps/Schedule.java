package reduce.workflow.steps;

import reduce.engine.Verdict;
import reduce.oracles.judge.Symptom;
import reduce.shell.Command;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;

/** The order of the steps that take one problem down. */
public record Schedule(Searcher searcher, boolean keepCommand) {
  /** On a longer text, the calls that a flag costs take longer than dropping it saves. */
  private static final int LARGEST_FOR_EARLY_ROUND = 128 * 1024;

  /** Takes a problem as far down as it goes. */
  public Reduced run(Reduced start) throws InterruptedException {
    Problem problem = start.problem();
    Step input = new ShrinkInput(searcher);
    Step command = new ShrinkCommand(searcher);
    Step confirm = new Confirm(searcher);
    if (keepCommand || problem.symptom() instanceof Symptom.Script) {
      return inTurn(start, input, confirm);
    }
    if (problem.document().text().length() > LARGEST_FOR_EARLY_ROUND) {
      Reduced result = inTurn(start, input, command);
      if (!dropsNeededFlag(problem, result.problem().command())) {
        return inTurn(result, confirm);
      }
    }
    return inTurn(
        start, command, new KeepNeededFlags(searcher, problem.command(), input), command, confirm);
  }

  private boolean dropsNeededFlag(Problem original, Command shrunk) throws InterruptedException {
    return !shrunk.equals(original.command())
        && searcher.ask(Part.COMMAND, original, shrunk.toString()) instanceof Verdict.Passes;
  }

  private Reduced inTurn(Reduced start, Step... steps) throws InterruptedException {
    Reduced reduced = start;
    searcher.checkpoint().hold(reduced);
    for (Step step : steps) {
      reduced = step.apply(reduced);
      searcher.checkpoint().hold(reduced);
    }
    return reduced;
  }
}
