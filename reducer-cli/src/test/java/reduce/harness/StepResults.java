package reduce.harness;

import reduce.engine.Signature;
import reduce.shell.Command;
import reduce.workflow.kinds.Input;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.Reproduction;

/** What tests ask about a step of the chain, so that they need not know where it is kept. */
public final class StepResults {
  private StepResults() {}

  /** The signature of the failure that a result shows. */
  public static Signature signatureOf(StepResult step) {
    return step.evidence().signature();
  }

  /** What the tool prints as it fails on a result. */
  public static String outputOf(StepResult step) {
    return step.evidence().output();
  }

  /** The measured share of runs that fail. */
  public static double failureRateOf(StepResult step) {
    return step.confirmed().failure().rate().onInput();
  }

  /** The command of the step that a hand-over is given. */
  public static Command commandOf(Reproduction step) {
    return step.command();
  }

  /** The input of the step that a hand-over is given. */
  public static Input inputOf(Reproduction step) {
    return step.setup().input();
  }
}
