package reduce.oracles.judge;

import java.util.Optional;
import reduce.engine.Verdict;

/** A further demand on a candidate, made only when it shows the failure. */
@FunctionalInterface
public interface Condition {
  /** The verdict on a candidate that does not meet the demand; empty for one that does. */
  Optional<Verdict> objection(Trial trial) throws InterruptedException;
}
