package reduce.oracles.judge;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import reduce.command.Command;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.process.Run;

/** The demands that take further runs of a command. */
public final class Conditions {
  private Conditions() {}

  /** The frames under the debugger must be those of the original. */
  public static Condition sameFrames(
      Debugger debugger, UnaryOperator<Command> extraFlags, Signature held) {
    return trial -> {
      Diagnosis found = debugger.diagnose(trial.with(extraFlags));
      // A failure that hides from the debugger leaves nothing to compare.
      return found.lacksFrames() || held.matches(found.signature())
          ? Optional.empty()
          : Optional.of(new Verdict.OtherFailure(found.signature()));
    };
  }

  /** Another command must succeed. */
  public static Condition passes(Judge judge, Command other) {
    return trial -> objectUnless(run(judge, other, trial).succeeded(), "--passes-on fails on it");
  }

  /** Another command, which fails on the original in its own way, must never show our failure. */
  public static Condition neverShows(Judge judge, Command other, Signature ours) {
    return trial -> {
      Run run = run(judge, other, trial);
      return objectUnless(
          run.succeeded() || !ours.resembles(Goal.diagnose(other, run).signature()),
          "--passes-on shows the failure too");
    };
  }

  /** The failure must go away in a command that lacks one of the flags. */
  public static Condition needsFlag(Judge judge, Command withoutFlag) {
    return trial -> {
      Verdict verdict = judge.demanding(List.of()).judge(withoutFlag, trial.input());
      return objectUnless(
          !(verdict instanceof Verdict.SameFailure),
          "it fails without a flag that the original needs");
    };
  }

  private static Run run(Judge judge, Command command, Trial trial) throws InterruptedException {
    return judge.runner().run(judge.extraFlags().apply(command), trial.input(), judge.limits());
  }

  private static Optional<Verdict> objectUnless(boolean met, String reason) {
    return met ? Optional.empty() : Optional.of(new Verdict.Invalid(reason));
  }
}
