package reduce.workflow.problem;

import java.util.function.UnaryOperator;
import reduce.oracles.judge.Trial;

/** A problem, and the run that confirmed it. */
public record Reduced(Problem problem, Trial trial) {
  /** The same run, for a problem with the same document and command. */
  public Reduced with(UnaryOperator<Problem> change) {
    return new Reduced(change.apply(problem), trial);
  }
}
