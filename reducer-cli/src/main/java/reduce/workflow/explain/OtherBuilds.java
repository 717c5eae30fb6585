package reduce.workflow.explain;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.engine.Verdict;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Builds;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.tools.NeededFlags;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Explanation.Reaction;

/**
 * Runs a step's start and its result on the other installed builds of the tool at fault.
 *
 * @param start has the command as it was given, and the input itself
 */
record OtherBuilds(Reproduction start, Reproduction result, ExplanationRuns runs) {
  /** What one build does with both. */
  record Row(BuildSwap swap, Reaction result, Reaction original) {
    /** Whether it shows that the build has the bug, or that it has not. */
    boolean tellsOfBug() {
      return result.kind() != Reaction.Kind.UNKNOWN
          && (result.kind() != Reaction.Kind.OTHERWISE
              || original.passes()
              || original.kind() == Reaction.Kind.SAME);
    }

    Explanation.OtherBuild describe(Builds builds) {
      return new Explanation.OtherBuild(
          swap.program(), builds.versionOf(swap.build()).orElse(""), result, original);
    }
  }

  /** A row for each build, but for an older one that does not take the result at all. */
  List<Row> table() throws InterruptedException {
    return start.host().pool().map(BuildSwap.allFor(start), this::row).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Row> row(BuildSwap swap) throws InterruptedException {
    Optional<Trial> ofResult = runs.of(result, swap.in(result.command()));
    if (swap.isOlder() && ofResult.filter(this::isInvalid).isPresent()) {
      return Optional.empty();
    }
    // What the original prints may quote the user's own names.
    Reaction ofOriginal = Reaction.of(reaction(start, runs.of(start, given(swap))).kind());
    Reaction asItIs = reaction(result, ofResult);
    return Optional.of(
        new Row(
            swap,
            ofOriginal.passes() && !asItIs.passes() ? withNeededFlags(swap).orElse(asItIs) : asItIs,
            ofOriginal));
  }

  /** A fixed build gets further, and may need flags that the failure did without. */
  private Optional<Reaction> withNeededFlags(BuildSwap swap) throws InterruptedException {
    Command restored =
        new NeededFlags(start.command(), result.document().text(), start.host().toolbox())
            .restoredIn(result.command(), 0);
    CommandLanguage commands = new CommandLanguage();
    String added =
        commands.flagsOf(restored).stream()
            .filter(not(commands.flagsOf(result.command())::contains))
            .flatMap(List::stream)
            .collect(joining(" "));
    return reaction(result, runs.of(result, swap.in(restored))).passes()
        ? Optional.of(new Reaction(Reaction.Kind.PASSES_AS_GIVEN, added))
        : Optional.empty();
  }

  /**
   * For each of some builds that passes the start and not the result, the demand that it pass. An
   * older build has other bugs too, so of that only the same failure counts.
   */
  List<Condition> againstDrift(List<BuildSwap> swaps) throws InterruptedException {
    List<Condition> conditions = new ArrayList<>();
    for (BuildSwap swap : swaps) {
      if (!reaction(result, runs.of(result, swap.in(result.command()))).passes()
          && reaction(start, runs.of(start, given(swap))).passes()
          && isDrift(swap, reaction(result, runs.of(result, given(swap))))) {
        conditions.add(passing(swap));
      }
    }
    return conditions;
  }

  private boolean isDrift(BuildSwap swap, Reaction ofResult) {
    return switch (ofResult.kind()) {
      case PASSES, PASSES_AS_GIVEN, UNKNOWN -> false;
      case SAME -> true;
      case ALIKE -> !swap.isOlder() || start.failure().isWrongResult();
      case OTHERWISE -> !swap.isOlder();
    };
  }

  private Condition passing(BuildSwap swap) throws InterruptedException {
    TestSetup setup = start.setup();
    Command other = given(swap);
    Limits limits = setup.limitsAfter(runs.of(start, other).orElseThrow());
    return Condition.succeeds(other, setup.runner(), limits);
  }

  private Command given(BuildSwap swap) {
    return swap.in(start.command());
  }

  private boolean isInvalid(Trial trial) {
    return start.failure().verdictOn(trial) instanceof Verdict.Invalid;
  }

  private static Reaction reaction(Reproduction of, Optional<Trial> run)
      throws InterruptedException {
    Verdict verdict =
        run.map(of.failure().inOtherBuild()::verdictOn).orElse(new Verdict.TimedOut());
    if (verdict instanceof Verdict.Passes) {
      return Reaction.of(Reaction.Kind.PASSES);
    }
    Trial trial = run.filter(any -> !any.run().succeeded() && !any.timedOut()).orElse(null);
    if (trial == null) {
      return Reaction.of(
          verdict instanceof Verdict.SameFailure ? Reaction.Kind.SAME : Reaction.Kind.UNKNOWN);
    }
    // The user's regex may hold a line number, which moves from build to build.
    if (!of.failure().sameAs(of.trial(), trial, BugIdentity.OTHER_BUILD)) {
      return new Reaction(Reaction.Kind.OTHERWISE, trial.answer());
    }
    return Reaction.of(
        FailureKinds.isVague(trial.signature()) ? Reaction.Kind.ALIKE : Reaction.Kind.SAME);
  }
}
