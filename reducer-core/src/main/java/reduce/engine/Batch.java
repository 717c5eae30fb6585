package reduce.engine;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Edits to try in one call.
 *
 * @param tier the pool of passes that they come from
 * @param chance how likely the oracle is to accept them
 */
record Batch<D, C>(List<Pass<D, C>> tier, List<Option<C>> options, double chance) {
  int size() {
    return options.size();
  }

  Batch<D, C> slice(int from, int to) {
    return new Batch<>(tier, options.subList(from, to), chance);
  }

  Batch<D, C> everyOther() {
    return new Batch<>(
        tier,
        IntStream.iterate(0, i -> i < size(), i -> i + 2).mapToObj(options::get).toList(),
        chance);
  }

  List<C> changes() {
    return options.stream().map(option -> option.edit().change()).toList();
  }

  Option<C> riskiest() {
    return options.get(options.size() - 1);
  }

  @Override
  public String toString() {
    Option<C> last = riskiest();
    String edit = String.join(" ", last.pass(), last.edit().node(), last.edit().variant()).strip();
    return size() == 1 ? edit : edit + " and " + (size() - 1) + " more";
  }
}
