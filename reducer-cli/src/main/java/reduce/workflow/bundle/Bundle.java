package reduce.workflow.bundle;

import java.nio.file.Path;
import java.util.List;
import reduce.workflow.kinds.Origin;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Report;

/**
 * A bundle that has been written. If nothing is published, the report is not on disk.
 *
 * @param directory as the user calls it
 * @param steps those of the chain, published or not
 * @param origins where in the user's input the result comes from
 */
public record Bundle(
    Path directory,
    Report report,
    List<StepResult> steps,
    List<Origin> origins,
    boolean isPublished) {}
