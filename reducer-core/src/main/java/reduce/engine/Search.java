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
      Menu<D, C> candidate,
      String text,
      String digest,
      boolean isMove,
      boolean isProgress) {}

  /** Screening an edit takes time in proportion to the document, so only so many are screened. */
  private static final long TOKENS_TO_SCREEN = 50_000;

  private static final int LEAST_TO_SCREEN = 4;

  private final Language<D, C> language;

  // These change only while the constructor looks for the question.
  private Menu<D, C> menu;
  private Agenda<D, C> agenda;
  private Detours<D, C> detours;
  private @Nullable Question<D, C> question;
  private int unfitEdits;

  private Search(
      Language<D, C> language, Menu<D, C> menu, Agenda<D, C> agenda, Detours<D, C> detours) {
    this.language = language;
    this.menu = menu;
    this.agenda = agenda;
    this.detours = detours;
    while (question == null && !this.agenda.isFinished()) {
      advance();
    }
  }

  static <D, C> Search<D, C> start(Language<D, C> language, D document) {
    Menu<D, C> menu = new Menu<>(document, language.size(document));
    return new Search<>(language, menu, Agenda.of(language.plan()), Detours.by(language.detours()));
  }

  /** What to ask the oracle; empty when the search is over. */
  Optional<Question<D, C>> question() {
    return Optional.ofNullable(question);
  }

  Search<D, C> after(boolean failsTheSame) {
    Question<D, C> asked = question().orElseThrow();
    Menu<D, C> candidate = asked.candidate();
    if (!failsTheSame) {
      Detours<D, C> spent = asked.isMove() ? detours.rejected().ended() : detours.rejected();
      return new Search<>(language, menu, agenda.rejected(asked.batch()), spent);
    }
    Agenda<D, C> next =
        asked.isMove() ? agenda.afterMove() : agenda.accepted(asked.batch(), candidate);
    return new Search<>(language, candidate, next, detours.accepted(candidate.size()));
  }

  private void advance() {
    Optional<Batch<D, C>> batch = detours.isGivenUp() ? Optional.empty() : agenda.next(menu);
    Detours.Home<D, C> home = detours.home();
    if (batch.isPresent()) {
      screen(batch.get());
    } else if (home != null) {
      menu = home.menu();
      agenda = home.agenda();
      detours = detours.ended();
    } else {
      detours.nextMove(menu, agenda).ifPresentOrElse(this::move, () -> agenda = agenda.nextPhase());
    }
  }

  private void screen(Batch<D, C> batch) {
    long overdue =
        unfitEdits - Math.max(LEAST_TO_SCREEN, TOKENS_TO_SCREEN / (menu.size().tokens() + 1));
    Screening<D, C> screening = new Screening<>(language, menu, this::isWorthAsking);
    Screening.Outcome<D, C> outcome =
        overdue < 0 ? screening.screen(batch) : screening.screenInHaste(batch);
    if (outcome instanceof Screening.Fit<D, C> fit) {
      ask(fit, false);
    } else if (outcome instanceof Screening.Unfit<D, C> unfit) {
      unfitEdits++;
      agenda = agenda.without(unfit.option());
      if (overdue >= 0) {
        agenda =
            agenda.postponing(
                menu.options(batch.tier()),
                unfit.option(),
                1L << Math.min(2 * overdue, Integer.SIZE));
      }
    }
  }

  private boolean isWorthAsking(Menu<D, C> candidate) {
    return agenda.goal() == Phase.Goal.NORMALISE
        || (candidate.size().compareTo(menu.size()) < 0 && !undoesMove(candidate));
  }

  private boolean undoesMove(Menu<D, C> candidate) {
    Detours.Home<D, C> home = detours.home();
    return home != null
        && candidate.size().equals(home.menu().size())
        && language.print(candidate.document()).equals(language.print(home.menu().document()));
  }

  private void move(Batch<D, C> move) {
    agenda = agenda.without(move.riskiest());
    if (new Screening<>(language, menu, any -> true).screen(move)
        instanceof Screening.Fit<D, C> fit) {
      detours = detours.leaving(new Detours.Home<>(menu, agenda));
      ask(fit, true);
    }
  }

  private void ask(Screening.Fit<D, C> fit, boolean isMove) {
    Menu<D, C> candidate = fit.candidate();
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
