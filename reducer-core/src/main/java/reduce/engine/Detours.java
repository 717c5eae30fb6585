package reduce.engine;

import org.jspecify.annotations.Nullable;

/**
 * What has been spent on ways out of a local minimum. A detour starts with one of the {@link
 * Moves}, and ends once the document is smaller than the one that it left.
 *
 * @param spent how many questions all detours together have asked in vain
 * @param home where the detour under way began
 * @param patience how many more rejections in a row that detour may meet
 */
record Detours<D, C>(int spent, @Nullable Home<D, C> home, int patience) {
  static final int MOST_QUESTIONS = 100;

  /** A larger result is no local minimum that a few calls could leave. */
  static final int MOST_TOKENS = 1000;

  /** A result of this size has too little left to lose. */
  static final int FEW_TOKENS = 16;

  private static final int TOKENS_PER_QUESTION = 2;
  private static final int LEAST_PATIENCE = 4;
  private static final int TOKENS_PER_PATIENCE = 20;

  /**
   * A local minimum, and the scheduler to go on with if the search comes back to it.
   *
   * @param retriesFirst whether the edits that failed there come before new ones, which would only
   *     take back a part of the move
   */
  record Home<D, C>(
      EditListing<D, C> listing, EditScheduler<D, C> scheduler, boolean retriesFirst) {
    int patience() {
      return LEAST_PATIENCE + (int) listing.size().tokens() / TOKENS_PER_PATIENCE;
    }
  }

  static <D, C> Detours<D, C> none() {
    return new Detours<>(0, null, 0);
  }

  /** The more a result could still lose, the more questions it is worth. */
  boolean areWorthStarting(Size minimum) {
    return minimum.tokens() <= MOST_TOKENS
        && spent < Math.min(MOST_QUESTIONS, (minimum.tokens() - FEW_TOKENS) / TOKENS_PER_QUESTION);
  }

  boolean isGivenUp() {
    return home != null && (patience == 0 || spent >= MOST_QUESTIONS);
  }

  boolean retriesFirst() {
    return home != null && home.retriesFirst();
  }

  /** Whether a candidate would end the detour as a success, if there is one under way. */
  boolean isProgress(Size candidate) {
    return home == null || candidate.compareTo(home.listing().size()) < 0;
  }

  Detours<D, C> leaving(Home<D, C> minimum) {
    return new Detours<>(spent, minimum, minimum.patience());
  }

  Detours<D, C> ended() {
    return new Detours<>(spent, null, 0);
  }

  Detours<D, C> accepted(Size candidate) {
    return home == null || isProgress(candidate)
        ? ended()
        : new Detours<>(spent + 1, home, home.patience());
  }

  Detours<D, C> rejected() {
    return home == null ? this : new Detours<>(spent + 1, home, patience - 1);
  }
}
