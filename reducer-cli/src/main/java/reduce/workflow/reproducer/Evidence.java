package reduce.workflow.reproducer;

import reduce.engine.Signature;
import reduce.oracles.failure.Headline;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Tool;
import reduce.workflow.prose.Outputs;

/**
 * What a report says of a run that shows a failure.
 *
 * @param stage the index of the one that failed
 * @param tool that stage's
 * @param output what it printed, trimmed
 */
public record Evidence(int stage, Tool tool, Signature signature, String output) {
  public static Evidence of(Failure failure, Trial trial) {
    Run run = trial.run();
    Signature signature = failure.signatureIn(trial);
    String output = Outputs.trimmed(run.outputOfFailure(), signature);
    return new Evidence(run.stage(), trial.tool(), signature, output);
  }

  /** The pass that the output names as running; or empty. */
  public String pass() {
    return Headline.of(signature, output).pass();
  }

  public Evidence withoutOutput() {
    return new Evidence(stage, tool, signature, "");
  }

  /** What is known of a smaller text whose run is not at hand: only that it has the failure. */
  public Evidence forAnother(Failure failure) {
    return new Evidence(stage, tool, failure.signature(), output);
  }
}
