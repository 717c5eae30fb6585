package reduce.engine;

import java.time.Duration;
import java.util.Optional;

/**
 * A verdict that the search took. The same search gives the same answers, but for their times, at
 * any number of workers.
 *
 * @param pass the pass behind the candidate; of a mixed batch, the one with the riskiest edit
 * @param text the candidate
 * @param size the candidate's size
 * @param verdict what the oracle said
 * @param time how long the oracle took; empty if the cache had the verdict
 * @param accepted whether the candidate is the best so far. One on a {@linkplain Language#detours
 *     detour} can fail as the original does, and yet be no better
 */
public record Answer(
    String pass,
    String text,
    Size size,
    Verdict verdict,
    Optional<Duration> time,
    boolean accepted) {}
