package reduce.oracles.judge;

import java.util.Optional;
import java.util.function.Predicate;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Stage;

/**
 * What one run must show to count as the failure.
 *
 * @param signature the failure in a report's words, with any frames that only gdb shows
 * @param regex what the output must match besides
 * @param isSame tests the signature of what a run prints
 */
record Symptom(Kind kind, Signature signature, Optional<Regex> regex, Predicate<Signature> isSame) {
  /** The ways in which a failure shows. Their names are part of the journal's keys. */
  enum Kind {
    /** A tool fails with one signature. */
    CRASH,
    /** A tool outlasts its time limit. */
    HANG,
    /** The output matches a regex, however the command ends. So the signature may change. */
    MATCH,
    /** A test script succeeds. */
    SCRIPT,
    /** A kernel gives a wrong result. What else is known of the bug is held by conditions. */
    WRONG_RESULT
  }

  /** What a first run would hold candidates to. */
  static Symptom asked(FailureSpec spec, Trial first) {
    boolean isMatch =
        spec.regex().isPresent()
            && (first.run().succeeded() || (spec.loose() && !first.timedOut()));
    Kind kind = first.timedOut() && spec.timeout() != null ? Kind.HANG : Kind.CRASH;
    Signature printed = first.signature();
    if (DeviceStage.comparisonIn(first.command()).isPresent()
        && (spec.regex().isEmpty() || FailureKinds.isWrongResult(printed))) {
      return new Symptom(Kind.WRONG_RESULT, printed, spec.regex(), FailureKinds::isWrongResult);
    }
    return of(
        spec.isScript() ? Kind.SCRIPT : isMatch ? Kind.MATCH : kind,
        printed,
        spec.regex(),
        found -> BugIdentity.SAME_BUILD.isSame(printed, found));
  }

  /** A script or a regex stands in the place of the tool's own signature. */
  static Symptom of(Kind kind, Signature own, Optional<Regex> regex, Predicate<Signature> isSame) {
    Signature signature =
        switch (kind) {
          case CRASH, HANG, WRONG_RESULT -> own;
          case MATCH ->
              new Signature(own.tool(), FailureKinds.MATCH, regex.orElseThrow().toString());
          case SCRIPT -> new Signature(own.tool(), FailureKinds.SCRIPT, "exits with status 0");
        };
    return new Symptom(kind, signature, regex, isSame);
  }

  boolean isShownBy(Trial trial) {
    return (regex.isEmpty() || regex.get().isFoundIn(trial.run().allOutput()))
        && switch (kind) {
          case CRASH ->
              !trial.run().succeeded() && !trial.timedOut() && isSame.test(trial.signature());
          case WRONG_RESULT -> FailureKinds.isWrongResult(trial.signature());
          case HANG -> trial.timedOut() && isSame.test(trial.signature());
          case MATCH -> !trial.timedOut();
          case SCRIPT -> trial.run().succeeded();
        };
  }

  Verdict verdictOn(Trial trial) {
    if (isShownBy(trial)) {
      return new Verdict.SameFailure();
    } else if (trial.timedOut()) {
      return new Verdict.TimedOut();
    } else if (kind != Kind.SCRIPT && !trial.run().succeeded()) {
      Signature found = trial.signature();
      return FailureKinds.isBug(found)
          ? new Verdict.OtherFailure(found)
          : new Verdict.Invalid(found.describe());
    }
    // A shell goes on when a program or a file is missing, and then its status means nothing.
    boolean hasShell =
        kind == Kind.SCRIPT || trial.command().stages().stream().anyMatch(Stage::isShell);
    Optional<String> missing = hasShell ? trial.whatIsMissing() : Optional.empty();
    return missing.isPresent() ? new Verdict.Invalid(missing.get()) : new Verdict.Passes();
  }
}
