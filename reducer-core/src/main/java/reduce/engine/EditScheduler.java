package reduce.engine;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which edits to try next.
 *
 * <p>Untried edits go in batches with about an even chance, since such an answer tells the most. A
 * rejected batch is bisected by risk until one edit is to blame, and that edit then waits for the
 * closing round. Long shots go last of all, when the document is likely to be the final one and the
 * closing round need not ask again.
 *
 * @param phases the phases still to run, the current one first
 * @param accused a batch known to hold an edit that loses the failure
 * @param streak how many new batches in a row were accepted; each doubles the next
 */
record EditScheduler<D, C>(
    List<Phase<D, C>> phases, SearchHistory history, @Nullable Batch<D, C> accused, int streak) {
  private static final double EVEN_CHANCE_RISK = Math.log(2);
  private static final double RETRY_CHANCE = 0.05;
  private static final double LONG_SHOT_RISK = 0.8;

  static <D, C> EditScheduler<D, C> of(List<Phase<D, C>> phases) {
    return new EditScheduler<>(phases, SearchHistory.NONE, null, 0);
  }

  boolean isFinished() {
    return phases.isEmpty();
  }

  Phase.Goal goal() {
    return phases.get(0).goal();
  }

  boolean isLastToMinimise() {
    return goal() == Phase.Goal.MINIMISE
        && phases.stream().skip(1).noneMatch(phase -> phase.goal() == Phase.Goal.MINIMISE);
  }

  EditScheduler<D, C> nextPhase() {
    return new EditScheduler<>(phases.subList(1, phases.size()), history, null, 0);
  }

  /** The batch to try, or empty when the current phase is over. */
  Optional<Batch<D, C>> next(EditListing<D, C> listing) {
    return halfOfAccused()
        .or(() -> untried(listing, listedEdit -> listedEdit.edit().risk() < LONG_SHOT_RISK))
        .or(() -> untried(listing, listedEdit -> true))
        .or(() -> longestWaiting(listing));
  }

  EditScheduler<D, C> accepted(Batch<D, C> batch, EditListing<D, C> listing) {
    SearchHistory learnt = history.accepted(batch.listedEdits());
    if (goal() == Phase.Goal.NORMALISE) {
      learnt = learnt.settle(batch.listedEdits());
    }
    return accused == null
        ? new EditScheduler<>(phases, learnt, null, streak + 1)
        : new EditScheduler<>(phases, learnt, remainder(accused, batch, listing), 0);
  }

  EditScheduler<D, C> rejected(Batch<D, C> batch) {
    return batch.size() == 1
        ? new EditScheduler<>(phases, history.rejected(batch.riskiest()), null, 0)
        : new EditScheduler<>(phases, history, batch, 0);
  }

  /** Sets aside an edit that is not worth a call, which says nothing about the failure. */
  EditScheduler<D, C> without(ListedEdit<C> listedEdit) {
    return new EditScheduler<>(phases, history.settle(List.of(listedEdit)), accused, streak);
  }

  /** Puts off some edits of the pass that listed an unfit one, from that one on, unscreened. */
  EditScheduler<D, C> postponing(List<ListedEdit<C>> listed, ListedEdit<C> unfit, long count) {
    List<ListedEdit<C>> alike =
        listed.stream()
            .filter(listedEdit -> listedEdit.pass().equals(unfit.pass()))
            .dropWhile(listedEdit -> !listedEdit.key().equals(unfit.key()))
            .filter(history::isUntried)
            .toList();
    // Never all of them: where the unfit ones end, a batch can start.
    int postponed = (int) Math.min(count, alike.size() / 2);
    return new EditScheduler<>(
        phases, history.postpone(alike.subList(0, postponed)), accused, streak);
  }

  /** After the move that starts a detour, a closing round begins with the coarsest edits. */
  EditScheduler<D, C> afterMove() {
    return new EditScheduler<>(phases, history.outdated(), null, 0);
  }

  /** What is left of the accused batch once a part is accepted, as edits of the new document. */
  private @Nullable Batch<D, C> remainder(
      Batch<D, C> whole, Batch<D, C> part, EditListing<D, C> listing) {
    Set<ListedEdit.Key> left = new HashSet<>();
    whole.listedEdits().forEach(listedEdit -> left.add(listedEdit.key()));
    part.listedEdits().forEach(listedEdit -> left.remove(listedEdit.key()));
    List<ListedEdit<C>> listedEdits =
        safestFirst(listing.listedEdits(whole.tier()).stream().filter(o -> left.remove(o.key())));
    return listedEdits.isEmpty() ? null : new Batch<>(whole.tier(), listedEdits, whole.chance());
  }

  private Optional<Batch<D, C>> halfOfAccused() {
    if (accused == null) {
      return Optional.empty();
    }
    List<ListedEdit<C>> listedEdits =
        accused.listedEdits().stream().filter(history::isUntried).toList();
    if (listedEdits.size() <= 1) {
      // A last suspect is asked about too. That tends to be a repeat, which the cache answers.
      return listedEdits.stream().findAny().map(last -> retry(accused.tier(), last));
    }
    List<ListedEdit<C>> allButOne = listedEdits.subList(0, listedEdits.size() - 1);
    return Optional.of(new Batch<>(accused.tier(), prefix(allButOne, risk(listedEdits) / 2), 0.5));
  }

  private Optional<Batch<D, C>> untried(EditListing<D, C> listing, Predicate<ListedEdit<C>> isDue) {
    for (List<Pass<D, C>> tier : phases.get(0).tiers()) {
      Set<String> nodes = new HashSet<>();
      List<ListedEdit<C>> listedEdits =
          safestFirst(
              listing.listedEdits(tier).stream()
                  .filter(isDue.and(history::isUntried))
                  .filter(listedEdit -> nodes.add(listedEdit.edit().node())));
      if (!listedEdits.isEmpty()) {
        List<ListedEdit<C>> batch = prefix(listedEdits, Math.scalb(EVEN_CHANCE_RISK, streak));
        return Optional.of(new Batch<>(tier, batch, Math.exp(-risk(batch))));
      }
    }
    return Optional.empty();
  }

  /** The closing round goes in a circle, and so ends one lap after its last success. */
  Optional<Batch<D, C>> longestWaiting(EditListing<D, C> listing) {
    if (goal() != Phase.Goal.MINIMISE) {
      return Optional.empty();
    }
    return phases.get(0).tiers().stream()
        .flatMap(
            tier -> listing.listedEdits(tier).stream().map(listedEdit -> retry(tier, listedEdit)))
        .filter(batch -> history.triedAt(batch.riskiest()) < history.version())
        .min(Comparator.comparingInt(batch -> history.triedAt(batch.riskiest())));
  }

  private Batch<D, C> retry(List<Pass<D, C>> tier, ListedEdit<C> listedEdit) {
    return new Batch<>(tier, List.of(listedEdit), RETRY_CHANCE);
  }

  private List<ListedEdit<C>> safestFirst(Stream<ListedEdit<C>> listedEdits) {
    record Rated<C>(ListedEdit<C> listedEdit, double risk) {}
    return listedEdits
        .map(listedEdit -> new Rated<>(listedEdit, history.risk(listedEdit)))
        .sorted(Comparator.comparingDouble(Rated::risk))
        .map(Rated::listedEdit)
        .toList();
  }

  /** The prefix, of one edit at least, whose risk is nearest to the budget. */
  private List<ListedEdit<C>> prefix(List<ListedEdit<C>> listedEdits, double budget) {
    int length = 1;
    double spent = history.risk(listedEdits.get(0));
    while (length < listedEdits.size()
        && spent + history.risk(listedEdits.get(length)) / 2 < budget) {
      spent += history.risk(listedEdits.get(length++));
    }
    return listedEdits.subList(0, length);
  }

  private double risk(List<ListedEdit<C>> listedEdits) {
    return listedEdits.stream().mapToDouble(history::risk).sum();
  }
}
