package reduce.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The first steps out of a local minimum that are left to try, from the likeliest down.
 *
 * <p>First come the language's detours: all of a pass together, and then one at a time. Then come
 * the ordinary edits that make the document larger, such as inlining. Last come pairs of edits that
 * fail alone, which seldom work and so are only for a result that is still large.
 */
record Moves<D, C>(EditListing<D, C> minimum, List<Move<D, C>> left) {
  static final int FEWEST_TOKENS_FOR_PAIRS = 80;

  /** An edit is paired with so many of the next ones, which are about the code near it. */
  private static final int NEIGHBOURS = 3;

  private static final double DETOUR_CHANCE = 0.5;
  private static final double PAIR_CHANCE = 0.02;

  /** Some edits, and the sizes of their result with which they are worth a call. */
  record Move<D, C>(Batch<D, C> batch, Predicate<Size> isWorthAsking, boolean isDetour) {}

  static <D, C> Moves<D, C> from(
      EditListing<D, C> minimum, List<Pass<D, C>> detours, List<List<Pass<D, C>>> tiers) {
    Predicate<Size> shrinks = size -> size.compareTo(minimum.size()) < 0;
    Predicate<Size> grows = size -> size.tokens() > minimum.size().tokens();
    List<Move<D, C>> moves = new ArrayList<>();
    for (Pass<D, C> pass : detours) {
      List<ListedEdit<C>> all = minimum.listedEdits(List.of(pass));
      if (all.size() > 1 && all.stream().map(ListedEdit::node).distinct().count() == all.size()) {
        moves.add(new Move<>(new Batch<>(detours, all, DETOUR_CHANCE), any -> true, true));
      }
    }
    minimum.listedEdits(detours).stream()
        .sorted(Comparator.comparingDouble(listed -> listed.edit().risk()))
        .forEach(
            edit ->
                moves.add(
                    new Move<>(
                        new Batch<>(detours, List.of(edit), DETOUR_CHANCE), any -> true, true)));
    for (List<Pass<D, C>> tier : tiers) {
      for (ListedEdit<C> edit : minimum.listedEdits(tier)) {
        moves.add(new Move<>(new Batch<>(tier, List.of(edit), DETOUR_CHANCE), grows, false));
      }
    }
    for (int gap = 1;
        gap <= NEIGHBOURS && minimum.size().tokens() >= FEWEST_TOKENS_FOR_PAIRS;
        gap++) {
      for (List<Pass<D, C>> tier : tiers) {
        List<ListedEdit<C>> edits = minimum.listedEdits(tier);
        for (int at = gap; at < edits.size(); at++) {
          List<ListedEdit<C>> pair = List.of(edits.get(at - gap), edits.get(at));
          if (!pair.get(0).node().equals(pair.get(1).node())) {
            moves.add(new Move<>(new Batch<>(tier, pair, PAIR_CHANCE), shrinks, false));
          }
        }
      }
    }
    return new Moves<>(minimum, moves);
  }

  Optional<Move<D, C>> first() {
    return left.stream().findFirst();
  }

  Moves<D, C> rest() {
    return new Moves<>(minimum, left.subList(1, left.size()));
  }
}
