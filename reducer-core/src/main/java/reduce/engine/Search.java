package reduce.engine;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The search for a smaller document, as an immutable state: a question, and the state after either
 * answer. Workers run ahead by guessing answers, and a run resumes by replaying them.
 */
final class Search<D, C> {
  /** A candidate for the oracle. */
  record Question<D, C>(Batch<D, C> batch, Menu<D, C> candidate, String text, String digest) {}

  private final Language<D, C> language;
  private final Menu<D, C> best;
  private final Agenda<D, C> agenda;
  private final @Nullable Question<D, C> question;

  private Search(Language<D, C> language, Menu<D, C> best, Agenda<D, C> from) {
    this.language = language;
    this.best = best;
    Agenda<D, C> current = from;
    Question<D, C> found = null;
    while (found == null && !current.isFinished()) {
      Batch<D, C> batch = current.next(best).orElse(null);
      if (batch == null) {
        current = current.nextPhase();
        continue;
      }
      Screening<D, C> screening = new Screening<>(language, best, current.goal());
      Screening.Outcome<D, C> outcome = screening.screen(batch);
      if (outcome instanceof Screening.Fit<D, C> fit) {
        String text = language.print(fit.candidate().document());
        found = new Question<>(fit.batch(), fit.candidate(), text, Cache.digest(text));
      } else if (outcome instanceof Screening.Unfit<D, C> unfit) {
        current = current.without(unfit.option());
      }
    }
    this.agenda = current;
    this.question = found;
  }

  static <D, C> Search<D, C> start(Language<D, C> language, D document) {
    Menu<D, C> menu = new Menu<>(document, language.size(document));
    return new Search<>(language, menu, Agenda.of(language.plan()));
  }

  D best() {
    return best.document();
  }

  /** What to ask the oracle; empty when the search is over. */
  Optional<Question<D, C>> question() {
    return Optional.ofNullable(question);
  }

  Search<D, C> after(boolean accepted) {
    Question<D, C> asked = question().orElseThrow();
    return accepted
        ? new Search<>(
            language, asked.candidate(), agenda.accepted(asked.batch(), asked.candidate()))
        : new Search<>(language, best, agenda.rejected(asked.batch()));
  }
}
