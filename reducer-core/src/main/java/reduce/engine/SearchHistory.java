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
record SearchHistory(
    int version, Map<ListedEdit.Key, Integer> settled, Map<String, Tally> tallies) {
  static final SearchHistory NONE = new SearchHistory(0, Map.of(), Map.of());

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
  double risk(ListedEdit<?> listedEdit) {
    Tally tally = tallies.getOrDefault(listedEdit.pass(), Tally.PRIOR);
    return -Math.log1p(
        -Math.min(listedEdit.edit().risk() * tally.seen() / tally.foretold(), MAX_RISK));
  }

  boolean isUntried(ListedEdit<?> listedEdit) {
    return !settled.containsKey(listedEdit.key());
  }

  /** The version that an edit last failed on. */
  int triedAt(ListedEdit<?> listedEdit) {
    return settled.getOrDefault(listedEdit.key(), version);
  }

  SearchHistory accepted(List<? extends ListedEdit<?>> listedEdits) {
    Map<ListedEdit.Key, Integer> tried = new HashMap<>(settled);
    tried.values().removeIf(at -> at == POSTPONED);
    return new SearchHistory(version + 1, tried, tallied(listedEdits, 0));
  }

  /** Has every rejected edit wait for another try, and none longer than the rest. */
  SearchHistory outdated() {
    Map<ListedEdit.Key, Integer> level = new HashMap<>(settled);
    level.replaceAll((key, at) -> version);
    return new SearchHistory(version + 1, level, tallies);
  }

  SearchHistory rejected(ListedEdit<?> listedEdit) {
    List<ListedEdit<?>> single = List.of(listedEdit);
    return new SearchHistory(version, settled, isUntried(listedEdit) ? tallied(single, 1) : tallies)
        .settle(single);
  }

  SearchHistory settle(List<? extends ListedEdit<?>> listedEdits) {
    return settle(listedEdits, version);
  }

  SearchHistory postpone(List<? extends ListedEdit<?>> listedEdits) {
    return settle(listedEdits, POSTPONED);
  }

  private SearchHistory settle(List<? extends ListedEdit<?>> listedEdits, int at) {
    Map<ListedEdit.Key, Integer> more = new HashMap<>(settled);
    listedEdits.forEach(listedEdit -> more.put(listedEdit.key(), at));
    return new SearchHistory(version, more, tallies);
  }

  private Map<String, Tally> tallied(List<? extends ListedEdit<?>> listedEdits, int rejections) {
    Map<String, Tally> next = new HashMap<>(tallies);
    for (ListedEdit<?> listedEdit : listedEdits) {
      Tally tally = next.getOrDefault(listedEdit.pass(), Tally.PRIOR);
      next.put(listedEdit.pass(), tally.plus(rejections, listedEdit.edit().risk()));
    }
    return next;
  }
}
