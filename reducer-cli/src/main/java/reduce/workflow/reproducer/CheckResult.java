package reduce.workflow.reproducer;

import java.util.Optional;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.failure.Headline;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.Trial;
import reduce.workflow.prose.Outputs;
import reduce.workflow.stored.CheckStatus;

/**
 * What one run of a file shows.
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
  public static CheckResult refused(UserError error) {
    return new CheckResult(CheckStatus.UNREADABLE, error.firstLine(), "", Optional.empty(), "");
  }

  static CheckResult of(Trial trial, Failure failure, FailureSpec spec) {
    Verdict verdict = failure.verdictOn(trial);
    String command = trial.command().toString();
    String output = Outputs.trimmed(trial.run().allOutput(), failure.signatureIn(trial));
    if (verdict instanceof Verdict.Passes) {
      return new CheckResult(CheckStatus.PASSES, "passes", command, Optional.empty(), output);
    }
    Signature signature = trial.run().succeeded() ? failure.signature() : trial.signature();
    boolean isShown = verdict instanceof Verdict.SameFailure;
    boolean couldNotRun =
        verdict instanceof Verdict.Invalid && (spec.isScript() || trial.run().succeeded());
    boolean isUnreadable =
        FailureKinds.meansUnreadableInput(signature) && !(isShown && spec.regex().isPresent());
    CheckStatus status = isShown ? CheckStatus.FAILS : CheckStatus.FAILS_OTHERWISE;
    String remark =
        verdict instanceof Verdict.TimedOut
            ? "runs out of time"
            : Headline.of(signature, trial.run().outputOfFailure()).describe();
    return new CheckResult(
        couldNotRun || isUnreadable ? CheckStatus.UNREADABLE : status,
        couldNotRun && verdict instanceof Verdict.Invalid invalid ? invalid.reason() : remark,
        command,
        Optional.of(signature),
        output);
  }

  public CheckResult as(CheckStatus other) {
    return new CheckResult(other, remark, command, signature, output);
  }
}
