package reduce.workflow.run;

import java.time.Duration;
import java.util.List;
import reduce.oracles.tools.ToolInfo;

/**
 * All that a reduction found.
 *
 * @param results the input's, and then that of the IR which source carried on into, if it did
 * @param failureRate the share of runs that show the failure; 1 unless it is flaky
 * @param timeout the limit that each call had
 */
public record Outcome(
    List<Result> results,
    Ending ending,
    List<ToolInfo> tools,
    List<OtherBug> otherBugs,
    List<PassFigures> passes,
    int calls,
    Duration time,
    double failureRate,
    Duration timeout,
    List<String> warnings) {}
