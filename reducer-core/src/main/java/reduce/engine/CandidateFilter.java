package reduce.engine;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps from the oracle the edits that conflict, make nonsense or bring no progress. */
record CandidateFilter<D, C>(
    Language<D, C> language, EditListing<D, C> best, Predicate<EditListing<D, C>> isWorthAsking) {
  /** A smaller batch is soon done with, even if it goes an edit at a time. */
  private static final int LARGE_BATCH = 32;

  sealed interface Outcome<D, C> {}

  /** Edits that are worth a call, and what they make. */
  record Fit<D, C>(Batch<D, C> batch, EditListing<D, C> candidate) implements Outcome<D, C> {}

  /** An edit that is no use even alone. */
  record Unfit<D, C>(ListedEdit<C> listedEdit) implements Outcome<D, C> {}

  /** The whole batch if it is fit. Otherwise the edit that spoils it, or a part that is fit. */
  Outcome<D, C> screen(Batch<D, C> batch) {
    Fit<D, C> whole = fit(batch);
    if (whole != null) {
      return whole;
    }
    Fit<D, C> prefix = longestFitPrefix(batch);
    int fitting = prefix == null ? 0 : prefix.batch().size();
    Batch<D, C> spoiler = batch.slice(fitting, fitting + 1);
    if (prefix == null || fit(spoiler) == null) {
      return new Unfit<>(spoiler.riskiest());
    }
    // Along a chain, each edit conflicts with its neighbours and with no other.
    Fit<D, C> spaced =
        batch.size() >= LARGE_BATCH && 4 * fitting < batch.size() ? fit(batch.everyOther()) : null;
    return spaced == null ? prefix : spaced;
  }

  /**
   * Takes what edits are fit before the first that is not, where to weed out all takes too long.
   */
  Outcome<D, C> screenInHaste(Batch<D, C> batch) {
    Batch<D, C> first = batch.slice(0, 1);
    if (fit(first) == null) {
      return new Unfit<>(first.riskiest());
    }
    Fit<D, C> whole = fit(batch);
    return whole != null ? whole : requireNonNull(longestFitPrefix(batch));
  }

  private @Nullable Fit<D, C> longestFitPrefix(Batch<D, C> unfit) {
    Fit<D, C> longest = null;
    int fitting = 0;
    int spoilt = unfit.size();
    while (spoilt - fitting > 1) {
      int middle = (fitting + spoilt) / 2;
      Fit<D, C> prefix = fit(unfit.slice(0, middle));
      if (prefix == null) {
        spoilt = middle;
      } else {
        longest = prefix;
        fitting = middle;
      }
    }
    return longest;
  }

  /** The whole batch if it is fit, and otherwise null. */
  @Nullable Fit<D, C> fit(Batch<D, C> batch) {
    PlanningThread.stopIfAbandoned();
    return PassFaultBarrier.contain(
            batch.riskiest().pass(), () -> candidate(batch), Optional.<EditListing<D, C>>empty())
        .filter(isWorthAsking)
        .map(listing -> new Fit<>(batch, listing))
        .orElse(null);
  }

  private Optional<EditListing<D, C>> candidate(Batch<D, C> batch) {
    return language
        .apply(best.document(), batch.changes())
        .filter(document -> language.staysSupported(best.document(), document))
        .map(document -> new EditListing<>(document, language.size(document)));
  }
}
