package reduce.workflow.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.host.Builds;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Reduced;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Explanation.Reaction;

/**
 * Runs a link's start and its result on the other installed builds of the tool at fault.
 *
 * @param start has the command as it was given, and the input itself
 */
record OtherBuilds(Reduced start, Reduced result, ExplanationRuns runs) {
  /** What one build does with both. */
  record Row(BuildSwap swap, Reaction result, Reaction original) {
    Explanation.OtherBuild claim(Builds builds) {
      return new Explanation.OtherBuild(
          swap.program(), builds.versionOf(swap.build()).orElse(""), result, original);
    }
  }

  /** A row for each build, but for an older one that does not take the result at all. */
  List<Row> table() throws InterruptedException {
    return pool().map(BuildSwap.allFor(start), this::row).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Row> row(BuildSwap swap) throws InterruptedException {
    Optional<Trial> ofResult = run(swap.in(result.problem().command()), result);
    if (swap.isOlder() && ofResult.filter(this::isRefusal).isPresent()) {
      return Optional.empty();
    }
    // What the original prints may quote the user's own names.
    Reaction ofOriginal = Reaction.of(reaction(run(given(swap), start)).kind());
    boolean needsDroppedFlags =
        ofOriginal.passes()
            && !reaction(ofResult).passes()
            && reaction(run(given(swap), result)).passes();
    return Optional.of(
        new Row(
            swap,
            needsDroppedFlags ? Reaction.of(Reaction.Kind.PASSES_AS_GIVEN) : reaction(ofResult),
            ofOriginal));
  }

  /**
   * For each of some builds that passes the start and not the result, the demand that it pass. An
   * older build has other bugs too, so of that only the same failure counts.
   */
  List<Condition> againstDrift(List<BuildSwap> swaps) throws InterruptedException {
    List<Condition> conditions = new ArrayList<>();
    for (BuildSwap swap : swaps) {
      if (!reaction(run(swap.in(result.problem().command()), result)).passes()
          && reaction(run(given(swap), start)).passes()
          && isDrift(swap, reaction(run(given(swap), result)))) {
        conditions.add(passing(swap));
      }
    }
    return conditions;
  }

  private static boolean isDrift(BuildSwap swap, Reaction ofResult) {
    return switch (ofResult.kind()) {
      case PASSES, PASSES_AS_GIVEN, UNKNOWN -> false;
      case SAME -> true;
      case ALIKE, OTHERWISE -> !swap.isOlder();
    };
  }

  private Condition passing(BuildSwap swap) throws InterruptedException {
    TestSetup setup = start.problem().setup();
    Command other = given(swap);
    Limits limits = setup.limitsAfter(run(other, start).orElseThrow());
    return Condition.that(
        other + " succeeds",
        trial -> setup.runner().run(other, trial.input(), limits).run().succeeded());
  }

  private Command given(BuildSwap swap) {
    return swap.in(start.problem().command());
  }

  private Optional<Trial> run(Command command, Reduced on) throws InterruptedException {
    return runs.of(start.problem(), command, on.trial().input());
  }

  private boolean isRefusal(Trial trial) {
    return start.problem().symptom().judge(trial) instanceof Verdict.Invalid;
  }

  private Reaction reaction(Optional<Trial> run) {
    Symptom symptom = start.problem().symptom();
    Verdict verdict =
        run.map(symptom.comparedBy(Signature::resembles)::judge).orElse(new Verdict.TimedOut());
    if (verdict instanceof Verdict.Passes || verdict instanceof Verdict.TimedOut) {
      return Reaction.of(
          verdict instanceof Verdict.Passes ? Reaction.Kind.PASSES : Reaction.Kind.UNKNOWN);
    }
    Trial trial = run.orElseThrow();
    if (trial.run().succeeded() || trial.timedOut()) {
      return Reaction.of(
          verdict instanceof Verdict.SameFailure ? Reaction.Kind.SAME : Reaction.Kind.UNKNOWN);
    }
    // The user's regex may hold a line number, which moves from build to build.
    Diagnosis found = trial.diagnosis();
    if (!symptom.signatureIn(start.trial()).resembles(found.signature())) {
      return new Reaction(Reaction.Kind.OTHERWISE, found.signature().describe());
    }
    return Reaction.of(found.isWeak() ? Reaction.Kind.ALIKE : Reaction.Kind.SAME);
  }

  private Pool pool() {
    return start.problem().setup().host().pool();
  }
}
