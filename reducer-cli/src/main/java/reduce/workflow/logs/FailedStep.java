package reduce.workflow.logs;

import java.util.List;

/**
 * A step that a log says has failed.
 *
 * @param directory the last one that the log had entered; or empty
 * @param lines the ways in which the log shows its command, the most exact first
 */
record FailedStep(String directory, List<String> lines) {}
