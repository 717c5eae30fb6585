package reduce.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the verdicts so far have taught.
 *
 * @param version how many batches have been accepted
 * @param settled the edits that are not to be tried afresh, with the version that they failed on
 * @param tallies for each pass, how its risks have turned out
 */
record Experience(int version, Map<Option.Key, Integer> settled, Map<String, Tally> tallies) {
  static final Experience NONE = new Experience(0, Map.of(), Map.of());

  private static final double MAX_RISK = 0.95;

  /** Stands for the version of an edit that waits, untried, until the document changes. */
  private static final int POSTPONED = -1;

  /** Rejections seen and rejections foretold. Both start at one, so that early luck counts less. */
  record Tally(double seen, double foretold) {
    static final Tally PRIOR = new Tally(1, 1);

    Tally plus(double rejections, double risk) {
      return new Tally(seen + rejections, foretold + risk);
    }
  }

  /** The edit's risk, corrected by how its pass has fared, on a scale where risks add up. */
  double risk(Option<?> option) {
    Tally tally = tallies.getOrDefault(option.pass(), Tally.PRIOR);
    return -Math.log1p(-Math.min(option.edit().risk() * tally.seen() / tally.foretold(), MAX_RISK));
  }

  boolean isUntried(Option<?> option) {
    return !settled.containsKey(option.key());
  }

  /** The version that an edit last failed on. */
  int triedAt(Option<?> option) {
    return settled.getOrDefault(option.key(), version);
  }

  Experience accepted(List<? extends Option<?>> options) {
    Map<Option.Key, Integer> tried = new HashMap<>(settled);
    tried.values().removeIf(at -> at == POSTPONED);
    return new Experience(version + 1, tried, tallied(options, 0));
  }

  /** Has every rejected edit wait for another try, and none longer than the rest. */
  Experience outdated() {
    Map<Option.Key, Integer> level = new HashMap<>(settled);
    level.replaceAll((key, at) -> version);
    return new Experience(version + 1, level, tallies);
  }

  Experience rejected(Option<?> option) {
    List<Option<?>> single = List.of(option);
    return new Experience(version, settled, isUntried(option) ? tallied(single, 1) : tallies)
        .settle(single);
  }

  Experience settle(List<? extends Option<?>> options) {
    return settle(options, version);
  }

  Experience postpone(List<? extends Option<?>> options) {
    return settle(options, POSTPONED);
  }

  private Experience settle(List<? extends Option<?>> options, int at) {
    Map<Option.Key, Integer> more = new HashMap<>(settled);
    options.forEach(option -> more.put(option.key(), at));
    return new Experience(version, more, tallies);
  }

  private Map<String, Tally> tallied(List<? extends Option<?>> options, int rejections) {
    Map<String, Tally> next = new HashMap<>(tallies);
    for (Option<?> option : options) {
      Tally tally = next.getOrDefault(option.pass(), Tally.PRIOR);
      next.put(option.pass(), tally.plus(rejections, option.edit().risk()));
    }
    return next;
  }
}
