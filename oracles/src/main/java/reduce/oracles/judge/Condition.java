package reduce.oracles.judge;

import java.util.List;
import java.util.Optional;
import reduce.engine.Verdict;
import reduce.oracles.process.Limits;
import reduce.shell.Command;

/**
 * A further demand on a candidate, made only when it shows the failure.
 *
 * @param terms tells it from every other demand, in the same words on every run
 */
public record Condition(String terms, Objector objector) {
  /** Gives the verdict on a candidate that does not meet the demand, and none on one that does. */
  @FunctionalInterface
  public interface Objector {
    Optional<Verdict> objection(Trial trial) throws InterruptedException;
  }

  /** A test that may run more commands. */
  @FunctionalInterface
  public interface Test {
    boolean isMetBy(Trial trial) throws InterruptedException;
  }

  /** A demand that makes the candidates which fail it invalid. */
  public static Condition that(String terms, Test test) {
    return new Condition(
        terms,
        trial ->
            test.isMetBy(trial)
                ? Optional.empty()
                : Optional.of(new Verdict.Invalid("it is not so that " + terms)));
  }

  /** The demand that another command succeed on the same files. */
  public static Condition succeeds(Command other, TestRunner runner, Limits limits) {
    return that(
        other + " succeeds",
        trial -> runner.run(trial.testCase().with(other), limits).run().succeeded());
  }

  static Optional<Verdict> firstObjection(List<Condition> conditions, Trial trial)
      throws InterruptedException {
    for (Condition condition : conditions) {
      Optional<Verdict> objection = condition.objector().objection(trial);
      if (objection.isPresent()) {
        return objection;
      }
    }
    return Optional.empty();
  }
}
