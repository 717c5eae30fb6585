package reduce.workflow.run;

import java.util.Optional;
import java.util.function.Consumer;
import reduce.engine.Answer;
import reduce.engine.Cache;
import reduce.engine.Oracle;
import reduce.engine.Shrinker;
import reduce.engine.Verdict;
import reduce.reduction.Journal;

/**
 * Runs searches whose verdicts go into a journal.
 *
 * <p>Some demands are dear and seldom broken, such as the frames under a debugger. They are made of
 * a search's result alone. If that fails them, the search runs again and makes them of every
 * candidate that it would accept, which replays at no cost up to the step that went astray.
 */
record Searches(Journal journal, int jobs, Listener listener) {
  /**
   * An oracle, and what tells its verdicts from those of the reduction's other oracles.
   *
   * @param scope the same in every run of the reduction
   */
  record Scoped(String scope, Oracle oracle) {}

  <D> Document<D> shrink(Document<D> start, Scoped judge, Consumer<Answer> observer)
      throws InterruptedException {
    return start.shrunk(
        new Shrinker(judge.oracle(), journal.verdicts(judge.scope()), jobs), observer);
  }

  /** Searches again, for a result that the quick oracle and the strict one both accept. */
  <D> Document<D> shrinkStrictly(
      Document<D> start, Scoped quick, Scoped strict, Consumer<Answer> observer)
      throws InterruptedException {
    listener.note(
        "the result fails a closer check; searching again, with that check on every step");
    Oracle both =
        candidate -> {
          Verdict verdict = ask(quick, candidate);
          return verdict instanceof Verdict.SameFailure ? ask(strict, candidate) : verdict;
        };
    return shrink(start, new Scoped(quick.scope() + strict.scope(), both), observer);
  }

  boolean accepts(Scoped judge, String candidate) throws InterruptedException {
    return ask(judge, candidate) instanceof Verdict.SameFailure;
  }

  /** The verdict on one candidate, from the journal if it is there. */
  Verdict ask(Scoped judge, String candidate) throws InterruptedException {
    Cache cache = journal.verdicts(judge.scope());
    String digest = Cache.digest(candidate);
    Optional<Verdict> known = cache.recall(digest);
    Verdict verdict = known.isPresent() ? known.get() : judge.oracle().judge(candidate);
    cache.remember(digest, verdict);
    return verdict;
  }
}
