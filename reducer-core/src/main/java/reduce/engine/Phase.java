package reduce.engine;

import java.util.List;

/**
 * A stretch of the search, which lasts until its passes have nothing left to try.
 *
 * @param goal what counts as progress, and when the phase ends
 * @param tiers pools of passes, from coarse to fine. A batch comes from the first pool that has an
 *     untried edit, and mixes that pool's passes
 */
public record Phase<D, C>(Goal goal, List<List<Pass<D, C>>> tiers) {
  /** What a phase is for. */
  public enum Goal {
    /** Tries each edit once, whatever it does to the size: preprocessing, renaming, formatting. */
    NORMALISE,
    /** Takes edits that lower the size, and leaves rejected ones for a later phase. */
    SHRINK,
    /** Shrinks, and tries rejected edits again until every one fails on the final document. */
    MINIMISE
  }
}
