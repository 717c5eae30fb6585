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
import reduce.oracles.judge.Trial;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.reduction.EngineRunner;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Explanation;

/** Finds the small changes to a step's result and command that tell most of its failure. */
record Variations(EngineRunner engine, ExplanationRuns runs) {
  /** So many are run at once, and as many more if none of them passes. */
  private static final int A_ROUND = 3;

  private static final int ROUNDS = 2;
  private static final int MOST_FLAGS = 4;

  /** The least risk of a change to something that a reader would suspect. */
  private static final double SUSPECT = 0.6;

  /** A longer result has too many parts for a few changes to tell anything. */
  private static final int MOST_LINES = 200;

  /**
   * The optional flags without which the result succeeds. That it needs its target, its language or
   * its only pass would tell nothing.
   */
  List<Explanation.Variation> ofFlags() throws InterruptedException {
    List<Explanation.Variation> found = new ArrayList<>();
    for (Document.Variant variant :
        Document.of(new CommandLanguage(), result().command())
            .variants()
            .filter(variant -> isOptional(variant.from()))
            .limit(MOST_FLAGS)
            .toList()) {
      Optional<Trial> trial = runs.of(result(), Command.parse(variant.text()));
      if (trial.map(result().failure()::verdictOn).orElse(null) instanceof Verdict.Passes) {
        found.add(describe(variant, true, ""));
      }
    }
    return found;
  }

  private boolean isOptional(String flag) {
    return result().command().stages().stream()
        .anyMatch(
            stage ->
                stage.arguments().contains(flag) && result().host().toolOf(stage).isOptional(flag));
  }

  List<Explanation.Variation> ofText() throws InterruptedException {
    List<Explanation.Variation> found = new ArrayList<>();
    if (result().document().sizes().lines() > MOST_LINES) {
      return found;
    }
    Iterator<Document.Variant> variants = QuotableVariants.of(result().document()).iterator();
    Set<String> varied = new HashSet<>();
    for (int round = 0;
        round < ROUNDS && found.stream().noneMatch(Explanation.Variation::passes);
        round++) {
      List<Document.Variant> next = new ArrayList<>();
      while (next.size() < A_ROUND && variants.hasNext()) {
        Document.Variant variant = variants.next();
        if (!varied.contains(variant.from())
            && result().testCaseOf(variant.text(), result().representation().quick()).isPresent()) {
          varied.add(variant.from());
          next.add(variant);
        }
      }
      result().host().pool().map(next, this::run).forEach(each -> each.ifPresent(found::add));
    }
    return found;
  }

  private Optional<Explanation.Variation> run(Document.Variant variant)
      throws InterruptedException {
    if (runs.isSpent()) {
      return Optional.empty();
    }
    long started = System.nanoTime();
    Verdict verdict = engine.askAbout(variant.text());
    runs.spend(Duration.ofNanos(System.nanoTime() - started));
    boolean isSame = verdict instanceof Verdict.SameFailure;
    return (isSame && rulesOutASuspect(variant)) || verdict instanceof Verdict.Passes
        ? Optional.of(describe(variant, !isSame, diffTo(variant)))
        : Optional.empty();
  }

  private String diffTo(Document.Variant variant) {
    InputKind kind = result().setup().input().kind();
    return Diff.unified(kind.codeOf(result().document().text()), kind.codeOf(variant.text()));
  }

  /** That the failure outlasts a change is news only if the change replaced something unusual. */
  private static boolean rulesOutASuspect(Document.Variant variant) {
    return !variant.from().isEmpty() && !variant.to().isEmpty() && variant.risk() >= SUSPECT;
  }

  private Explanation.Variation describe(Document.Variant variant, boolean passes, String diff) {
    return new Explanation.Variation(
        engine.checkpoint().names().text(),
        new Explanation.Change(ByteText.readable(variant.from()), ByteText.readable(variant.to())),
        passes,
        ByteText.readable(diff));
  }

  private Reproduction result() {
    return engine.checkpoint().confirmed();
  }
}
