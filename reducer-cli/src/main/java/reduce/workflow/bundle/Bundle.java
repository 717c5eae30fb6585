package reduce.workflow.bundle;

import java.nio.file.Path;
import java.util.List;
import reduce.workflow.kinds.Origin;
import reduce.workflow.steps.Link;
import reduce.workflow.stored.Report;

/**
 * A bundle that has been written.
 *
 * @param folder as the user calls it
 * @param links one for each of the report's results
 * @param origins where in the user's input the result comes from
 */
public record Bundle(Path folder, Report report, List<Link> links, List<Origin> origins) {}
