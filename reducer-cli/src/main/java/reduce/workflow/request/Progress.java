package reduce.workflow.request;

import java.time.Duration;

/**
 * The state of a reduction.
 *
 * @param pass the pass behind the latest candidate
 * @param size the size of the best result so far
 */
public record Progress(String pass, Sizes size, int calls, Duration elapsed) {}
