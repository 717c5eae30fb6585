package reduce.workflow.chain;

import java.util.List;
import reduce.shell.Command;
import reduce.workflow.explain.Analysis;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Ending;

/**
 * All that a reduction found.
 *
 * @param steps the input's own first
 * @param original the command that fails on the original, whether it was given or found
 */
public record Outcome(
    List<StepResult> steps,
    Command original,
    Analysis analysis,
    Ending ending,
    RunStatistics statistics) {}
