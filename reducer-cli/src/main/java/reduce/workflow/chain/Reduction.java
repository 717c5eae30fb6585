package reduce.workflow.chain;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import reduce.oracles.judge.Symptom;
import reduce.oracles.process.Limits;
import reduce.workflow.explain.Analysis;
import reduce.workflow.explain.Explainer;
import reduce.workflow.handover.Handover;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Problem;
import reduce.workflow.request.Listener;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.steps.Checkpoint;
import reduce.workflow.steps.RunStatistics;
import reduce.workflow.steps.StepResult;
import reduce.workflow.stored.Ending;

/**
 * One reduction, from its first run to its results. To stop it, interrupt its thread. What goes
 * wrong through no fault of ours is thrown as a {@link UserError}.
 */
public final class Reduction implements AutoCloseable {
  private final SearchSettings settings;
  private final RunStatistics statistics;
  private final Chain chain;
  private final Explainer explainer;
  private boolean isSearched;
  private Analysis analysis = Analysis.NONE;

  /** Finds the failure, and checks that it can be reduced. Nothing is written yet. */
  public Reduction(
      TestSetup setup, SearchSettings settings, List<Handover> handovers, Listener listener)
      throws InterruptedException {
    this.settings = settings;
    this.statistics = new RunStatistics(listener, setup.runner().counter());
    this.explainer = new Explainer(settings, statistics);
    this.chain = new Chain(setup, settings, handovers, statistics, explainer);
  }

  /** What a directory must hold for this reduction to go on in it. */
  public ResumeKey claim() {
    return new ResumeKey(chain.start(), settings.keepCommand());
  }

  /** Reduces, or goes on reducing, in a directory. */
  public Outcome run(OutputDirectory directory) {
    Ending ending = untilTimeIsUp(directory);
    List<Checkpoint> steps = chain.steps();
    if (!isSearched) {
      steps.forEach(step -> step.catchUp(statistics));
      Problem last = steps.get(steps.size() - 1).problem();
      if (!last.closingConditions().isEmpty()
          || last.symptom() instanceof Symptom.Hang
          || !settings.keepCommand()) {
        statistics.warning(
            "the run stopped before its closing check that the result is the same bug; run it again to finish");
      }
    }
    List<StepResult> results = new ArrayList<>();
    while (results.size() < steps.size()) {
      try {
        Thread.interrupted();
        results.add(chain.searchers().get(results.size()).step());
      } catch (InterruptedException again) {
        statistics.note("saving the result");
      }
    }
    return new Outcome(results, chain.start().problem().command(), analysis, ending, statistics);
  }

  private Ending untilTimeIsUp(OutputDirectory directory) {
    Duration left =
        requireNonNullElse(settings.maxTime(), Limits.NONE.time()).minus(statistics.elapsed());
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
      chain.follow(directory);
      isSearched = true;
      for (Checkpoint step : chain.steps()) {
        step.save();
      }
      analysis = explainer.explain(chain.searchers());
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
