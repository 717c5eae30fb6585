package reduce.workflow.hidden;

import reduce.oracles.judge.Trial;

/**
 * The run of a part of an input.
 *
 * @param entryPoint the only one that the part has; empty if it has several
 * @param depth how many triggers have been taken out of it
 * @param text the part, for a file of its own; empty if it succeeds
 * @param unfinished why the search did not get past its failure; or empty
 */
public record Finding(String entryPoint, int depth, String text, Trial trial, String unfinished) {
  Finding stoppedBy(String reason) {
    return new Finding(entryPoint, depth, text, trial, reason);
  }
}
