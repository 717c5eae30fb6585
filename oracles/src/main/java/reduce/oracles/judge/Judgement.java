package reduce.oracles.judge;

import java.util.Optional;
import reduce.engine.Verdict;

/** A verdict on a test case, and the last run behind it, if there was one. */
public record Judgement(Verdict verdict, Optional<Trial> trial) {
  /** The run, if the test case has the failure. */
  public Optional<Trial> shown() {
    return trial.filter(any -> verdict instanceof Verdict.SameFailure);
  }
}
