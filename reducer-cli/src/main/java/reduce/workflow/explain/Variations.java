package reduce.workflow.explain;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.engine.Verdict;
import reduce.oracles.ByteText;
import reduce.oracles.Encoder;
import reduce.oracles.judge.Symptom;
import reduce.shell.CommandLanguage;
import reduce.workflow.kinds.Document;
import reduce.workflow.problem.Problem;
import reduce.workflow.steps.Searcher;
import reduce.workflow.stored.Explanation;

/** Finds the small changes to a link's result and command that tell most of its failure. */
record Variations(Searcher searcher, ExplanationRuns runs) {
  /** So many are run at once, and as many more if none of them passes. */
  private static final int A_ROUND = 3;

  private static final int ROUNDS = 2;
  private static final int MOST_FLAGS = 4;

  /** A longer result has too many parts for a few changes to tell anything. */
  private static final int MOST_LINES = 200;

  /**
   * The flags without which the result passes, but for a lone pass. The search has tried them all.
   */
  List<Explanation.Variation> ofFlags() {
    String pass = searcher.checkpoint().pass();
    return Document.of(new CommandLanguage(), problem().command())
        .variants()
        .filter(
            variant ->
                searcher.recallCommand(variant.text()).orElse(null) instanceof Verdict.Passes)
        .filter(variant -> pass.isEmpty() || !variant.from().contains(pass))
        .limit(MOST_FLAGS)
        .map(variant -> claim(variant, true, ""))
        .toList();
  }

  /** Runs variations of the result's text. */
  List<Explanation.Variation> ofText() throws InterruptedException {
    List<Explanation.Variation> found = new ArrayList<>();
    if (problem().document().sizes().lines() > MOST_LINES) {
      return found;
    }
    Iterator<Document.Variant> variants = problem().document().variants().iterator();
    Set<String> varied = new HashSet<>();
    for (int round = 0;
        round < ROUNDS && found.stream().noneMatch(Explanation.Variation::passes);
        round++) {
      List<Document.Variant> next = new ArrayList<>();
      while (next.size() < A_ROUND && variants.hasNext()) {
        Document.Variant variant = variants.next();
        if (!varied.contains(variant.from()) && isWellFormed(variant.text())) {
          varied.add(variant.from());
          next.add(variant);
        }
      }
      problem()
          .setup()
          .host()
          .pool()
          .map(next, this::run)
          .forEach(claim -> claim.ifPresent(found::add));
    }
    return found;
  }

  private boolean isWellFormed(String text) throws InterruptedException {
    try {
      problem().form().quick().encode(text);
      return true;
    } catch (Encoder.Malformed malformed) {
      return false;
    }
  }

  private Optional<Explanation.Variation> run(Document.Variant variant)
      throws InterruptedException {
    if (runs.isSpent()) {
      return Optional.empty();
    }
    long started = System.nanoTime();
    Verdict verdict = searcher.askAbout(variant.text());
    runs.spend(Duration.ofNanos(System.nanoTime() - started));
    // Where it takes a debugger or a long wait to tell the failure, one run does not show that it
    // is the same.
    boolean isSame =
        verdict instanceof Verdict.SameFailure
            && problem().closingConditions().isEmpty()
            && !(problem().symptom() instanceof Symptom.Hang);
    return isSame || verdict instanceof Verdict.Passes
        ? Optional.of(
            claim(variant, !isSame, Diff.unified(problem().document().text(), variant.text())))
        : Optional.empty();
  }

  private Explanation.Variation claim(Document.Variant variant, boolean passes, String diff) {
    return new Explanation.Variation(
        searcher.checkpoint().names().text(),
        new Explanation.Change(ByteText.readable(variant.from()), ByteText.readable(variant.to())),
        passes,
        ByteText.readable(diff));
  }

  private Problem problem() {
    return searcher.checkpoint().problem();
  }
}
