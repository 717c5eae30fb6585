package reduce.workflow.bundle;

import java.nio.file.Path;
import java.util.List;
import reduce.workflow.kinds.Origin;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Report;

/**
 * A bundle that has been written.
 *
 * @param directory as the user calls it
 * @param steps one for each of the report's results
 * @param origins where in the user's input the result comes from
 */
public record Bundle(Path directory, Report report, List<StepResult> steps, List<Origin> origins) {}
