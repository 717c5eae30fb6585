package reduce.workflow.steps;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import reduce.engine.Answer;
import reduce.engine.Cache;
import reduce.engine.Oracle;
import reduce.engine.Shrinker;
import reduce.engine.Verdict;
import reduce.oracles.judge.Symptom;
import reduce.workflow.problem.Evidence;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.stored.Journal;

/**
 * Runs the searches of one link. Their verdicts go into a journal, and their progress into the best
 * so far.
 */
public record Searcher(
    Journal journal, int jobs, RunStatistics statistics, Checkpoint checkpoint, Budget budget) {
  /** After so many verdicts with none accepted, the start of a search is itself in doubt. */
  private static final int VERDICTS_ON_TRUST = 10;

  /** What the search makes of a problem. The result has yet to be confirmed. */
  Problem shrink(Part part, Problem problem) throws InterruptedException {
    return search(part, problem, answer -> true);
  }

  /**
   * Searches again after a result that was not confirmed, and looks closely at every candidate that
   * would be accepted. That replays at no cost up to the step that went astray.
   */
  Reduced shrinkStrictly(Part part, Reduced start) throws InterruptedException {
    statistics.note(
        "the result fails a closer check; searching again, with that check on every step");
    checkpoint.hold(start);
    Problem quick = start.problem();
    Problem result =
        search(
            part,
            quick,
            quick.strict(),
            candidate -> {
              Verdict verdict = ask(part, quick, candidate);
              return verdict instanceof Verdict.SameFailure
                  ? part.judge(quick.strict(), candidate)
                  : new Problem.Judgement(verdict, Optional.empty());
            },
            answer -> true);
    return result.confirm().orElse(start);
  }

  /**
   * A search's result with a run that shows its symptom, if it has it now. A hang gets the user's
   * limit, and a longer one only if passing candidates come near that.
   */
  Optional<Reduced> confirm(Problem result) throws InterruptedException {
    Duration given = result.limits().time();
    Duration waited = hurried(result).limits().time();
    return result
        .within(Collections.max(List.of(waited, given.dividedBy(Problem.HANG_FACTOR))))
        .confirm()
        .map(confirmed -> new Reduced(result, confirmed.trial()));
  }

  /** A problem under the limit that tells a hang on its document. Any other stays as it is. */
  public Problem hurried(Problem problem) {
    return hurried(problem, problem.document().text());
  }

  private Problem hurried(Problem problem, String text) {
    return problem.symptom() instanceof Symptom.Hang
        ? problem.within(patience().forText(text, problem.limits().time()))
        : problem;
  }

  private Problem.Judgement judgeQuickly(Part part, Problem problem, String candidate)
      throws InterruptedException {
    String text = part == Part.INPUT ? candidate : problem.document().text();
    Problem.Judgement judgement = part.judge(hurried(problem, text), candidate);
    if (problem.symptom() instanceof Symptom.Hang
        && judgement.verdict() instanceof Verdict.Passes) {
      judgement.trial().ifPresent(trial -> patience().passed(text, trial.run().time()));
    }
    return judgement;
  }

  private HangTimeout patience() {
    return new HangTimeout(journal, checkpoint.names());
  }

  /** The link as it stands, whose files go into the directory. */
  public StepResult step() throws InterruptedException {
    return checkpoint.step(hurried(checkpoint.problem()).limits().time());
  }

  /** Whether one of the first few candidates is accepted. */
  public boolean bearsFruit(Problem problem) throws InterruptedException {
    int before = statistics.verdicts();
    Predicate<Answer> untilThen =
        answer -> !answer.accepted() && statistics.verdicts() - before < VERDICTS_ON_TRUST;
    return !search(Part.INPUT, problem, untilThen)
        .document()
        .text()
        .equals(problem.document().text());
  }

  /** The verdict on a text in the place of the best, from the journal if it is there. */
  public Verdict askAbout(String text) throws InterruptedException {
    return ask(Part.INPUT, checkpoint.problem(), text);
  }

  /** The verdict on the best under another command, if the search has had it. */
  public Optional<Verdict> recallCommand(String command) {
    return Part.COMMAND.verdicts(checkpoint.problem(), journal).recall(Cache.digest(command));
  }

  /** The verdict on one candidate, from the journal if it is there. */
  Verdict ask(Part part, Problem problem, String candidate) throws InterruptedException {
    Cache cache = part.verdicts(problem, journal);
    String digest = Cache.digest(candidate);
    Optional<Verdict> known = cache.recall(digest);
    Verdict verdict =
        known.isPresent() ? known.get() : judgeQuickly(part, problem, candidate).verdict();
    cache.remember(digest, verdict);
    return verdict;
  }

  @FunctionalInterface
  private interface Judge {
    Problem.Judgement judge(String candidate) throws InterruptedException;
  }

  private Problem search(Part part, Problem problem, Predicate<Answer> goesOn)
      throws InterruptedException {
    return search(
        part, problem, problem, candidate -> judgeQuickly(part, problem, candidate), goesOn);
  }

  private Problem search(
      Part part, Problem problem, Problem scope, Judge judge, Predicate<Answer> goesOn)
      throws InterruptedException {
    Map<String, Evidence> evidence = new ConcurrentHashMap<>();
    Oracle oracle =
        candidate -> {
          Problem.Judgement judgement = judge.judge(candidate);
          judgement
              .shown()
              .ifPresent(
                  trial ->
                      evidence.put(Cache.digest(candidate), Evidence.of(problem.symptom(), trial)));
          return judgement.verdict();
        };
    Predicate<Answer> observer =
        answer -> {
          long tokens = checkpoint.sizes().tokens();
          if (part == Part.INPUT && answer.accepted()) {
            checkpoint.accept(
                answer, Optional.ofNullable(evidence.remove(Cache.digest(answer.text()))));
          } else if (part == Part.INPUT && answer.verdict() instanceof Verdict.OtherFailure other) {
            statistics.met(
                new RunStatistics.OtherBug(
                    other.signature(),
                    problem.setup().input().resultSuffix(),
                    answer.text(),
                    problem));
          }
          statistics.answered(answer, tokens - checkpoint.sizes().tokens(), checkpoint.sizes());
          if (budget.isSpent()) {
            statistics.note(
                "the source has had its budget, and may shrink further with --keep-command");
            return false;
          }
          return goesOn.test(answer);
        };
    return part.replace(
        problem,
        part.of(problem)
            .shrunk(new Shrinker(oracle, part.verdicts(scope, journal), jobs), observer));
  }
}
