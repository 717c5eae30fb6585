package reduce.workflow.bundle;

import java.nio.file.Path;
import java.util.List;

/**
 * A bundle that has been written.
 *
 * @param sources the text of each of the report's results
 * @param files what was written, relative to the folder
 */
public record Bundle(Path folder, Report report, List<String> sources, List<String> files) {}
