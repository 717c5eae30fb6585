package reduce.workflow.reproducer;

import reduce.oracles.judge.Failure;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.Trial;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.stored.CheckStatus;

/** The one run of an input that is among many. */
public record Screening(TestSetup setup, Trial trial, CheckResult result) {
  /** Whether a tool has read the input and failed on it, in a way that tells failures apart. */
  public boolean mayHideFailures() {
    return !trial.run().succeeded()
        && !setup.spec().isScript()
        && setup.comparison().isEmpty()
        && result.status() != CheckStatus.UNREADABLE
        && setup.input().kind().isParsed();
  }

  /** The input as a document that has this run's failure, whether or not that was asked for. */
  public Reproduction reproductionIn(LoadedInput loaded) throws InterruptedException {
    FailureSpec any = FailureSpec.NONE.withTimeout(setup.spec().timeout());
    Failure failure = Failure.asked(any, trial, setup.runner(), setup.limits());
    Reproduction start =
        RepresentationChoice.of(setup, loaded, trial, Reproducer.SILENT)
            .firstThatFails(failure, 0, true);
    return start.with(start.failure().demanding(loaded.soundness(trial, Reproducer.SILENT)));
  }
}
