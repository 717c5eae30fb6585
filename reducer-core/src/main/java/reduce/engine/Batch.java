package reduce.engine;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Edits to try in one call.
 *
 * @param tier the pool of passes that they come from
 * @param chance how likely the oracle is to accept them
 */
record Batch<D, C>(List<Pass<D, C>> tier, List<ListedEdit<C>> listedEdits, double chance) {
  int size() {
    return listedEdits.size();
  }

  Batch<D, C> slice(int from, int to) {
    return new Batch<>(tier, listedEdits.subList(from, to), chance);
  }

  Batch<D, C> everyOther() {
    return new Batch<>(
        tier,
        IntStream.iterate(0, i -> i < size(), i -> i + 2).mapToObj(listedEdits::get).toList(),
        chance);
  }

  List<C> changes() {
    return listedEdits.stream().map(listedEdit -> listedEdit.edit().change()).toList();
  }

  ListedEdit<C> riskiest() {
    return listedEdits.get(listedEdits.size() - 1);
  }

  @Override
  public String toString() {
    ListedEdit<C> last = riskiest();
    String edit = String.join(" ", last.pass(), last.edit().node(), last.edit().variant()).strip();
    return size() == 1 ? edit : edit + " and " + (size() - 1) + " more";
  }
}
