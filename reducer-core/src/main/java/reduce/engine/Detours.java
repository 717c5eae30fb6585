package reduce.engine;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ways out of a local minimum, and what is left to spend on them. A detour starts with a move
 * that need not shrink, and ends once the document is smaller than the one that it left.
 *
 * @param budget how many more questions all detours together may ask
 * @param home where the detour under way began
 * @param patience how many more rejections in a row that detour may meet
 */
record Detours<D, C>(List<Pass<D, C>> moves, int budget, @Nullable Home<D, C> home, int patience) {
  static final int BUDGET = 30;
  static final int MAX_TOKENS = 150;
  private static final int PATIENCE = 5;

  /** A local minimum, and the scheduler to go on with if the search comes back to it. */
  record Home<D, C>(EditListing<D, C> listing, EditScheduler<D, C> scheduler) {}

  static <D, C> Detours<D, C> by(List<Pass<D, C>> moves) {
    return new Detours<>(moves, BUDGET, null, 0);
  }

  /** The likeliest move that has not been tried, if one is worth starting on. */
  Optional<Batch<D, C>> nextMove(EditListing<D, C> listing, EditScheduler<D, C> scheduler) {
    return budget > 1 && listing.size().tokens() <= MAX_TOKENS && scheduler.isLastToMinimise()
        ? scheduler.safestUntried(listing, moves)
        : Optional.empty();
  }

  boolean isGivenUp() {
    return home != null && (budget == 0 || patience == 0);
  }

  /** Whether a candidate would end the detour as a success, if there is one under way. */
  boolean isProgress(Size candidate) {
    return home == null || candidate.compareTo(home.listing().size()) < 0;
  }

  Detours<D, C> leaving(Home<D, C> minimum) {
    return new Detours<>(moves, budget, minimum, PATIENCE);
  }

  Detours<D, C> ended() {
    return new Detours<>(moves, budget, null, 0);
  }

  Detours<D, C> accepted(Size candidate) {
    return isProgress(candidate) ? ended() : new Detours<>(moves, budget - 1, home, PATIENCE);
  }

  Detours<D, C> rejected() {
    return home == null ? this : new Detours<>(moves, budget - 1, home, patience - 1);
  }
}
