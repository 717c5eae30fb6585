package reduce.engine;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The search for a smaller document, as an immutable state: a question, and the state after either
 * answer. Workers run ahead by guessing answers, and a run resumes by replaying them.
 */
final class Search<D, C> {
  /**
   * A candidate for the oracle.
   *
   * @param isMove whether it starts a detour
   * @param isProgress whether it is the best so far if it fails as the original does
   */
  record Question<D, C>(
      Batch<D, C> batch,
      EditListing<D, C> candidate,
      String text,
      String digest,
      boolean isMove,
      boolean isProgress) {}

  /** Screening an edit takes time in proportion to the document, so only so many are screened. */
  private static final long TOKENS_TO_SCREEN = 50_000;

  private static final int LEAST_TO_SCREEN = 4;

  private final Language<D, C> language;

  // These change only while the constructor looks for the question.
  private EditListing<D, C> listing;
  private EditScheduler<D, C> scheduler;
  private Detours<D, C> detours;
  private @Nullable Moves<D, C> moves;
  private @Nullable Question<D, C> question;
  private int unfitEdits;

  private Search(
      Language<D, C> language,
      EditListing<D, C> listing,
      EditScheduler<D, C> scheduler,
      Detours<D, C> detours,
      @Nullable Moves<D, C> moves) {
    this.moves = moves;
    this.language = language;
    this.listing = listing;
    this.scheduler = scheduler;
    this.detours = detours;
    while (question == null && !this.scheduler.isFinished()) {
      advance();
    }
  }

  static <D, C> Search<D, C> start(Language<D, C> language, D document) {
    EditListing<D, C> listing = new EditListing<>(document, language.size(document));
    return new Search<>(language, listing, EditScheduler.of(language.plan()), Detours.none(), null);
  }

  /** What to ask the oracle; empty when the search is over. */
  Optional<Question<D, C>> question() {
    return Optional.ofNullable(question);
  }

  Search<D, C> after(boolean failsTheSame) {
    Question<D, C> asked = question().orElseThrow();
    EditListing<D, C> candidate = asked.candidate();
    if (!failsTheSame) {
      Detours<D, C> spent = asked.isMove() ? detours.rejected().ended() : detours.rejected();
      return new Search<>(language, listing, scheduler.rejected(asked.batch()), spent, moves);
    }
    EditScheduler<D, C> next =
        asked.isMove() ? scheduler.afterMove() : scheduler.accepted(asked.batch(), candidate);
    return new Search<>(language, candidate, next, detours.accepted(candidate.size()), moves);
  }

  private void advance() {
    Optional<Batch<D, C>> batch = detours.isGivenUp() ? Optional.empty() : nextBatch();
    Detours.Home<D, C> home = detours.home();
    if (batch.isPresent()) {
      screen(batch.get());
    } else if (home != null) {
      listing = home.listing();
      scheduler = home.scheduler();
      detours = detours.ended();
    } else {
      nextMove().ifPresentOrElse(this::move, () -> scheduler = scheduler.nextPhase());
    }
  }

  private Optional<Batch<D, C>> nextBatch() {
    return detours.retriesFirst()
        ? scheduler.longestWaiting(listing).or(() -> scheduler.next(listing))
        : scheduler.next(listing);
  }

  private Optional<Moves.Move<D, C>> nextMove() {
    if (!scheduler.isLastToMinimise() || !detours.areWorthStarting(listing.size())) {
      return Optional.empty();
    }
    Moves<D, C> own =
        moves != null && moves.minimum().equals(listing)
            ? moves
            : Moves.from(listing, language.detours(), scheduler.phases().get(0).tiers());
    moves = own.first().isPresent() ? own.rest() : own;
    return own.first();
  }

  private void screen(Batch<D, C> batch) {
    long overdue =
        unfitEdits - Math.max(LEAST_TO_SCREEN, TOKENS_TO_SCREEN / (listing.size().tokens() + 1));
    CandidateFilter<D, C> candidateFilter =
        new CandidateFilter<>(language, listing, this::isWorthAsking);
    CandidateFilter.Outcome<D, C> outcome =
        overdue < 0 ? candidateFilter.screen(batch) : candidateFilter.screenInHaste(batch);
    if (outcome instanceof CandidateFilter.Fit<D, C> fit) {
      ask(fit, false);
    } else if (outcome instanceof CandidateFilter.Unfit<D, C> unfit) {
      unfitEdits++;
      scheduler = scheduler.without(unfit.listedEdit());
      if (overdue >= 0) {
        scheduler =
            scheduler.postponing(
                listing.listedEdits(batch.tier()),
                unfit.listedEdit(),
                1L << Math.min(2 * overdue, Integer.SIZE));
      }
    }
  }

  private boolean isWorthAsking(EditListing<D, C> candidate) {
    return scheduler.goal() == Phase.Goal.NORMALISE
        || (candidate.size().compareTo(listing.size()) < 0 && !undoesMove(candidate));
  }

  private boolean undoesMove(EditListing<D, C> candidate) {
    Detours.Home<D, C> home = detours.home();
    return home != null
        && candidate.size().equals(home.listing().size())
        && language.print(candidate.document()).equals(language.print(home.listing().document()));
  }

  private void move(Moves.Move<D, C> move) {
    CandidateFilter.Fit<D, C> fit =
        new CandidateFilter<>(language, listing, made -> move.isWorthAsking().test(made.size()))
            .fit(move.batch());
    if (fit != null) {
      detours = detours.leaving(new Detours.Home<>(listing, scheduler, move.isDetour()));
      ask(fit, true);
    }
  }

  private void ask(CandidateFilter.Fit<D, C> fit, boolean isMove) {
    EditListing<D, C> candidate = fit.candidate();
    String text = language.print(candidate.document());
    question =
        new Question<>(
            fit.batch(),
            candidate,
            text,
            Cache.digest(text),
            isMove,
            detours.isProgress(candidate.size()));
  }
}
