package reduce.engine;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shrinks documents while an oracle says that they fail as before.
 *
 * <p>Spare workers judge the candidates that are likeliest to be asked about next. Verdicts are
 * taken in order, so a deterministic oracle gives the same result at any number of workers.
 */
public final class Shrinker {

  private static final Logger LOG = LoggerFactory.getLogger(Shrinker.class);

  private final Oracle oracle;
  private final Cache cache;
  private final int jobs;

  /** A shrinker that has up to {@code jobs} calls of the oracle under way at a time. */
  public Shrinker(Oracle oracle, Cache cache, int jobs) {
    this.oracle = oracle;
    this.cache = cache;
    this.jobs = jobs;
  }

  /**
   * Runs a language's plan on a document that is known to fail.
   *
   * @param observer hears each answer, in order, on the calling thread
   * @return the last candidate accepted, or the document itself if there was none
   * @throws InterruptedException if the thread is interrupted; the observer has the best so far
   */
  public <D, C> D shrink(Language<D, C> language, D document, Consumer<Answer> observer)
      throws InterruptedException {
    return shrinkWhile(
        language,
        document,
        answer -> {
          observer.accept(answer);
          return true;
        });
  }

  /**
   * Runs a language's plan as {@link #shrink} does, but only for as long as the observer wants.
   *
   * @param observer hears each answer, and says whether to go on
   */
  public <D, C> D shrinkWhile(Language<D, C> language, D document, Predicate<Answer> observer)
      throws InterruptedException {
    try (PlanningThread planning = new PlanningThread();
        Workers workers = new Workers(oracle, cache, jobs)) {
      SearchNode<D, C> head =
          planning.workOut(() -> new SearchNode<>(Search.start(language, document)));
      D best = document;
      while (head.search().question().isPresent()) {
        SearchNode<D, C> asking = head;
        Answer answer = answer(asking, planning, workers);
        if (answer.accepted()) {
          best = asking.search().question().orElseThrow().candidate().document();
        }
        if (!observer.test(answer)) {
          break;
        }
        head =
            planning.workOut(() -> asking.after(answer.verdict() instanceof Verdict.SameFailure));
        workers.cancelAllBut(head.foreseenQuestions());
      }
      return best;
    }
  }

  private <D, C> Answer answer(SearchNode<D, C> head, PlanningThread planning, Workers workers)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Search.Question<D, C> question = head.search().question().orElseThrow();
    workers.start(question.text(), question.digest());
    while (workers.isBusyWith(question.digest())) {
      runAhead(head, question.digest(), planning, workers);
      workers.awaitAnyCall();
    }
    Workers.Reply reply = workers.collect(question.digest());
    Size size = question.candidate().size();
    LOG.debug(
        "{}: {} tokens, {}{}",
        question.batch(),
        size.tokens(),
        reply.verdict(),
        reply.time().isEmpty() ? " (cached)" : "");
    return new Answer(
        question.batch().riskiest().pass(),
        question.text(),
        size,
        reply.verdict(),
        reply.time(),
        question.isProgress() && reply.verdict() instanceof Verdict.SameFailure);
  }

  private record Guess<D, C>(Supplier<SearchNode<D, C>> branch, double chance) {}

  /** Walks the tree of possible answers from the likeliest down, while the head's call lasts. */
  private <D, C> void runAhead(
      SearchNode<D, C> head, String awaited, PlanningThread planning, Workers workers)
      throws InterruptedException {
    Queue<Guess<D, C>> guesses = new PriorityQueue<>(Comparator.comparing(g -> -g.chance()));
    guesses.add(new Guess<>(() -> head, 1));
    // Beyond those under way, enough candidates are made ready to fill the workers after any
    // answer.
    int wanted = 2 * jobs + 1;
    int open = 0;
    while (open < wanted && !guesses.isEmpty() && workers.isBusyWith(awaited)) {
      Guess<D, C> guess = guesses.remove();
      SearchNode<D, C> branch = planning.workOut(guess.branch());
      Search.Question<D, C> question = branch.search().question().orElse(null);
      if (question == null) {
        continue;
      }
      Verdict known = cache.recall(question.digest()).orElse(null);
      if (known != null) {
        boolean accepted = known instanceof Verdict.SameFailure;
        guesses.add(new Guess<>(() -> branch.after(accepted), guess.chance()));
        continue;
      }
      if (open++ < jobs && workers.hasIdleWorker()) {
        workers.start(question.text(), question.digest());
      }
      double chance = question.batch().chance();
      guesses.add(new Guess<>(() -> branch.after(true), guess.chance() * chance));
      guesses.add(new Guess<>(() -> branch.after(false), guess.chance() * (1 - chance)));
    }
  }
}
