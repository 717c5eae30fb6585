package reduce.workflow.finding;

import java.util.Optional;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Debugger;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.prose.Outputs;
import reduce.workflow.request.FailureSpec;
import reduce.workflow.stored.CheckStatus;

/**
 * What one run of a file shows. Several may be made at a time.
 *
 * @param remark what happened, in a line
 * @param command with {@code @@}; empty if nothing ran
 * @param signature the failure, with its pass and frames
 * @param output what the command printed, trimmed
 */
public record CheckResult(
    CheckStatus status,
    String remark,
    String command,
    Optional<Signature> signature,
    String output) {
  /** Runs the subject's command, or else looks for one. */
  public static CheckResult of(TestSetup setup) throws InterruptedException {
    return withFrames(setup, firstRun(setup));
  }

  /** A run of the subject's command, or else of the likeliest one. */
  public static Trial firstRun(TestSetup setup) throws InterruptedException {
    Optional<Command> given = setup.givenCommand();
    return given.isPresent() ? setup.run(given.get()) : Discovery.run(setup).likeliest();
  }

  /** Judges a first run, with gdb's frames if the tool prints none. */
  public static CheckResult withFrames(TestSetup setup, Trial trial) throws InterruptedException {
    return judged(setup, traced(trial, setup));
  }

  /** Judges a first run without gdb, unless another command's failure must be told from it. */
  public static CheckResult asPrinted(TestSetup setup, Trial trial) throws InterruptedException {
    return setup.spec().passesOn() == null ? judged(setup, trial) : withFrames(setup, trial);
  }

  private static CheckResult judged(TestSetup setup, Trial trial) throws InterruptedException {
    CheckResult found = of(trial, setup.spec().symptomIn(trial));
    Command other = setup.spec().passesOn();
    boolean isShared =
        found.status == CheckStatus.FAILS
            && other != null
            && PassesOn.shows(setup.run(other), found.signature.orElseThrow());
    return isShared
        ? new CheckResult(
            CheckStatus.FAILS_OTHERWISE, found.remark, found.command, found.signature, found.output)
        : found;
  }

  /** Runs the subject's command, and looks for a symptom that is known already. */
  public static CheckResult of(TestSetup setup, Symptom symptom) throws InterruptedException {
    return of(traced(setup.run(setup.givenCommand().orElseThrow()), setup), symptom);
  }

  /** The examination of an input that could not be run. */
  public static CheckResult refused(UserError error) {
    String cause = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    return new CheckResult(CheckStatus.UNREADABLE, cause, "", Optional.empty(), "");
  }

  private static CheckResult of(Trial trial, Symptom symptom) {
    Verdict verdict = symptom.judge(trial);
    String command = trial.command().toString();
    String output = Outputs.trimmed(trial.run().allOutput(), symptom.signatureIn(trial));
    if (verdict instanceof Verdict.Passes) {
      return new CheckResult(CheckStatus.PASSES, "passes", command, Optional.empty(), output);
    }
    Signature signature =
        trial.run().succeeded() ? symptom.signature() : trial.diagnosis().signature();
    boolean isRejected =
        symptom.regex().isEmpty() && signature.kind().equals(FailureKinds.REJECTION);
    CheckStatus status =
        isRejected || verdict instanceof Verdict.Invalid
            ? CheckStatus.UNREADABLE
            : verdict instanceof Verdict.SameFailure
                ? CheckStatus.FAILS
                : CheckStatus.FAILS_OTHERWISE;
    return new CheckResult(
        status, remarkOn(verdict, signature), command, Optional.of(signature), output);
  }

  private static String remarkOn(Verdict verdict, Signature signature) {
    if (verdict instanceof Verdict.Invalid invalid) {
      return invalid.reason();
    }
    return verdict instanceof Verdict.TimedOut ? "runs out of time" : signature.describe();
  }

  private static Trial traced(Trial trial, TestSetup setup) throws InterruptedException {
    FailureSpec spec = setup.spec();
    Optional<Debugger> debugger =
        spec.symptomIn(trial) instanceof Symptom.Crash
            ? Debugger.neededFor(trial, setup.runner())
            : Optional.empty();
    return debugger.isPresent() ? debugger.get().traced(trial) : trial;
  }
}
