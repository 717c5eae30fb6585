package reduce.workflow.chain;

import java.util.List;
import reduce.shell.Command;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.explain.Analysis;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Ending;

/**
 * All that a reduction found.
 *
 * @param steps the input's own first
 * @param searched the first of them as its search left it, with the user's own names
 * @param cases those of them that may be published; none if the run was stopped too early
 * @param original the command that fails on the original, whether it was given or found
 */
public record Outcome(
    List<StepResult> steps,
    StepResult searched,
    List<ReducedCase> cases,
    Command original,
    Analysis analysis,
    Ending ending,
    RunStatistics statistics) {
  /** The same outcome, if no time is left to check its report. */
  public Outcome unpublished() {
    return new Outcome(
        steps, searched, List.of(), original, analysis, Ending.OUT_OF_TIME, statistics);
  }
}
