package reduce.workflow.chain;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import reduce.oracles.judge.Symptom;
import reduce.oracles.process.Limits;
import reduce.workflow.explain.Explainer;
import reduce.workflow.explain.Insights;
import reduce.workflow.handover.Handover;
import reduce.workflow.kinds.Subject;
import reduce.workflow.problem.Problem;
import reduce.workflow.request.Effort;
import reduce.workflow.request.Listener;
import reduce.workflow.steps.Best;
import reduce.workflow.steps.Ledger;
import reduce.workflow.steps.Link;
import reduce.workflow.stored.Ending;

/**
 * One reduction, from its first run to its results. To stop it, interrupt its thread. What goes
 * wrong through no fault of ours is thrown as a {@link Refusal}.
 */
public final class Reduction implements AutoCloseable {
  private final Effort effort;
  private final Ledger ledger;
  private final Chain chain;
  private final Explainer explainer;
  private boolean isSearched;
  private Insights insights = Insights.NONE;

  /** Finds the failure, and checks that it can be reduced. Nothing is written yet. */
  public Reduction(Subject subject, Effort effort, List<Handover> handovers, Listener listener)
      throws InterruptedException {
    this.effort = effort;
    this.ledger = new Ledger(listener, subject.bench().meter());
    this.explainer = new Explainer(effort, ledger);
    this.chain = new Chain(subject, effort, handovers, ledger, explainer);
  }

  /** What a folder must hold for this reduction to go on in it. */
  public Claim claim() {
    return new Claim(chain.start(), effort.keepCommand());
  }

  /** Reduces, or goes on reducing, in a folder. */
  public Outcome run(Folder folder) {
    Ending ending = untilTimeIsUp(folder);
    List<Best> links = chain.links();
    if (!isSearched) {
      links.forEach(link -> link.catchUp(ledger));
      Problem last = links.get(links.size() - 1).problem();
      if (!last.closingConditions().isEmpty()
          || last.symptom() instanceof Symptom.Hang
          || !effort.keepCommand()) {
        ledger.warning(
            "the run stopped before its closing check that the result is the same bug; run it again to finish");
      }
    }
    List<Link> results = new ArrayList<>();
    while (results.size() < links.size()) {
      try {
        Thread.interrupted();
        results.add(chain.searchers().get(results.size()).link());
      } catch (InterruptedException again) {
        ledger.note("saving the result");
      }
    }
    return new Outcome(results, chain.start().problem().command(), insights, ending, ledger);
  }

  private Ending untilTimeIsUp(Folder folder) {
    Duration left =
        requireNonNullElse(effort.maxTime(), Limits.NONE.time()).minus(ledger.elapsed());
    Thread worker = Thread.currentThread();
    CompletableFuture<Boolean> isLate = new CompletableFuture<>();
    CompletableFuture<Void> alarm =
        isLate.thenAccept(
            late -> {
              if (late) {
                worker.interrupt();
              }
            });
    try {
      var unused = isLate.completeOnTimeout(true, left.toMillis(), MILLISECONDS);
      chain.follow(folder);
      isSearched = true;
      for (Best link : chain.links()) {
        link.save();
      }
      insights = explainer.explain(chain.searchers());
      return Ending.FINISHED;
    } catch (InterruptedException e) {
      return isLate.getNow(false) ? Ending.OUT_OF_TIME : Ending.INTERRUPTED;
    } finally {
      isLate.complete(false);
      alarm.join();
    }
  }

  @Override
  public void close() {
    chain.close();
  }
}
