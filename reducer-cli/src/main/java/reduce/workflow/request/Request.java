package reduce.workflow.request;

import org.jspecify.annotations.Nullable;
import reduce.oracles.judge.FailureSpec;

/**
 * What the user asks of one file.
 *
 * @param given a path, or {@code -} for standard input
 * @param entry which of the inputs inside it is meant
 */
public record Request(
    String given, @Nullable String entry, FailureSpec spec, SearchSettings settings) {}
