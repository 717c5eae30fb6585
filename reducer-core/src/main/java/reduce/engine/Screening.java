package reduce.engine;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps from the oracle the edits that conflict, make nonsense or bring no progress. */
record Screening<D, C>(Language<D, C> language, Menu<D, C> best, Phase.Goal goal) {
  sealed interface Outcome<D, C> {}

  /** Edits that are worth a call, and what they make. */
  record Fit<D, C>(Batch<D, C> batch, Menu<D, C> candidate) implements Outcome<D, C> {}

  /** An edit that is no use even alone. */
  record Unfit<D, C>(Option<C> option) implements Outcome<D, C> {}

  /** The whole batch if it is fit. Otherwise the edit that spoils it, or the edits before that. */
  Outcome<D, C> screen(Batch<D, C> batch) {
    Fit<D, C> fit = fit(batch);
    if (fit != null) {
      return fit;
    }
    int fitting = 0;
    int spoilt = batch.size();
    while (spoilt - fitting > 1) {
      int middle = (fitting + spoilt) / 2;
      Fit<D, C> prefix = fit(batch.slice(0, middle));
      if (prefix == null) {
        spoilt = middle;
      } else {
        fit = prefix;
        fitting = middle;
      }
    }
    Batch<D, C> spoiler = batch.slice(fitting, spoilt);
    return fit == null || fit(spoiler) == null ? new Unfit<>(spoiler.riskiest()) : fit;
  }

  private @Nullable Fit<D, C> fit(Batch<D, C> batch) {
    return Faults.contain(
            batch.riskiest().pass(), () -> candidate(batch), Optional.<Menu<D, C>>empty())
        .filter(menu -> goal == Phase.Goal.NORMALISE || menu.size().compareTo(best.size()) < 0)
        .map(menu -> new Fit<>(batch, menu))
        .orElse(null);
  }

  private Optional<Menu<D, C>> candidate(Batch<D, C> batch) {
    return language
        .apply(best.document(), batch.changes())
        .map(document -> new Menu<>(document, language.size(document)));
  }
}
