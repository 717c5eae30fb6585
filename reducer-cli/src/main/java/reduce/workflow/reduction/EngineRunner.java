package reduce.workflow.reduction;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import reduce.engine.Answer;
import reduce.engine.Cache;
import reduce.engine.Oracle;
import reduce.engine.Shrinker;
import reduce.engine.Verdict;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Judgement;
import reduce.oracles.judge.Measurements;
import reduce.oracles.process.TestCase;
import reduce.workflow.kinds.Document;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Journal;

/** Runs the engine for one step of the chain, with the journal as its cache of verdicts. */
public record EngineRunner(
    Journal journal,
    int jobs,
    RunStatistics statistics,
    Checkpoint checkpoint,
    SourceBudget budget) {
  /** After so many verdicts with none accepted, the start of a search is itself in doubt. */
  private static final int VERDICTS_ON_TRUST = 10;

  /** To notice a flaky tool, the result is run again once for so many verdicts. */
  private static final int VERDICTS_PER_RECHECK = 100;

  private static final int MOST_RECHECKS = 5;

  /** Chance failures lead to a result of no more tokens than this. */
  private static final int NEXT_TO_NOTHING = 2;

  /**
   * What the engine makes of one part. The result has yet to be confirmed.
   *
   * @param isStrict whether every candidate that would be accepted gets the closing check
   */
  Document<?> shrink(Part part, Reproduction base, boolean isStrict) throws InterruptedException {
    return search(part, base, isStrict, answer -> true);
  }

  /**
   * What the engine makes of a document that is no {@link Part}, unless the budget ends first.
   *
   * @param subject all that a verdict depends on besides the candidate and the step's failure
   */
  public <D> Optional<Document<D>> shrink(Document<D> document, String subject, Oracle oracle)
      throws InterruptedException {
    Cache cache = journal.verdicts(Part.INPUT.scope(checkpoint.confirmed(), true).about(subject));
    Predicate<Answer> observer =
        answer -> {
          statistics.answered(answer, 0, checkpoint.sizes());
          return !budget.isSpent();
        };
    return Optional.of(document.shrunk(new Shrinker(oracle, cache, jobs), observer))
        .filter(any -> !budget.isSpent());
  }

  public EngineRunner within(SourceBudget other) {
    return new EngineRunner(journal, jobs, statistics, checkpoint, other);
  }

  /**
   * The failure at another rate, if more runs of a search's result show that the tool is flaky.
   *
   * @param search names the search, whose measurement is stored so that a resumed run agrees
   * @param hasShown whether the result's latest run had the failure
   * @param verdicts how many the search took
   */
  public Failure recheck(
      String search,
      Failure failure,
      TestCase result,
      Document<?> input,
      boolean hasShown,
      int verdicts)
      throws InterruptedException {
    boolean isDoubtful = !hasShown || input.sizes().tokens() <= NEXT_TO_NOTHING;
    int runs =
        isDoubtful ? MOST_RECHECKS : Math.min(MOST_RECHECKS, verdicts / VERDICTS_PER_RECHECK);
    Measurements stored = journal.measurements(checkpoint.names().key() + search);
    return checkpoint.start().flakiness().recheck(failure, result, runs, stored);
  }

  /** Whether one of the first few candidates is accepted. */
  public boolean acceptsAnyCandidate(Reproduction base) throws InterruptedException {
    int before = statistics.verdicts();
    Predicate<Answer> untilThen =
        answer -> !answer.accepted() && statistics.verdicts() - before < VERDICTS_ON_TRUST;
    return !search(Part.INPUT, base, false, untilThen).text().equals(base.document().text());
  }

  /**
   * The verdict on a text in the place of the result. It takes too long to confirm a hang, and a
   * text that passes is invalid unless it is as well formed as the result.
   */
  public Verdict askAbout(String text) throws InterruptedException {
    Reproduction result = checkpoint.confirmed();
    Judgement quick = Part.INPUT.judge(result, text, false);
    if (quick.verdict() instanceof Verdict.Passes) {
      return result.failure().objectionTo(quick.trial().orElseThrow()).orElse(quick.verdict());
    }
    if (quick.shown().isEmpty() || !result.failure().hasClosingCheck()) {
      return quick.verdict();
    }
    return result.failure().isSlowToShow()
        ? new Verdict.TimedOut()
        : Part.INPUT.judge(result, text, true).verdict();
  }

  /** The quick verdict on one candidate, from the journal if it is there. */
  Verdict ask(Part part, Reproduction base, String candidate) throws InterruptedException {
    Cache cache = journal.verdicts(part.scope(base, false));
    String digest = Cache.digest(candidate);
    Optional<Verdict> known = cache.recall(digest);
    Verdict verdict =
        known.isPresent() ? known.get() : part.judge(base, candidate, false).verdict();
    cache.remember(digest, verdict);
    return verdict;
  }

  /** The quick verdicts are stored, so a strict search replays up to the edit that went astray. */
  private Judgement judgeStrictly(Part part, Reproduction base, String candidate)
      throws InterruptedException {
    Verdict quick = ask(part, base, candidate);
    return quick instanceof Verdict.SameFailure
        ? part.judge(base, candidate, true)
        : new Judgement(quick, Optional.empty());
  }

  private Document<?> search(
      Part part, Reproduction base, boolean isStrict, Predicate<Answer> goesOn)
      throws InterruptedException {
    Map<String, Evidence> evidence = new ConcurrentHashMap<>();
    Oracle oracle =
        candidate -> {
          Judgement judgement =
              isStrict ? judgeStrictly(part, base, candidate) : part.judge(base, candidate, false);
          judgement
              .shown()
              .ifPresent(
                  trial ->
                      evidence.put(Cache.digest(candidate), Evidence.of(base.failure(), trial)));
          return judgement.verdict();
        };
    Predicate<Answer> observer =
        answer -> {
          long tokens = checkpoint.sizes().tokens();
          if (part == Part.INPUT && answer.accepted()) {
            checkpoint.accept(
                answer, Optional.ofNullable(evidence.remove(Cache.digest(answer.text()))));
          } else if (part == Part.INPUT && answer.verdict() instanceof Verdict.Passes) {
            checkpoint.succeededOn(answer.text());
          } else if (part == Part.INPUT && answer.verdict() instanceof Verdict.OtherFailure other) {
            statistics.met(
                new RunStatistics.OtherBug(other.signature(), answer.text(), base, false));
          }
          statistics.answered(answer, tokens - checkpoint.sizes().tokens(), checkpoint.sizes());
          if (budget.isSpent()) {
            statistics.note(
                "the source has had its budget, and may shrink further with --keep-command");
            return false;
          }
          return goesOn.test(answer);
        };
    return part.of(base)
        .shrunk(new Shrinker(oracle, journal.verdicts(part.scope(base, isStrict)), jobs), observer);
  }
}
