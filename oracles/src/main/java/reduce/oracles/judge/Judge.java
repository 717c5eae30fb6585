package reduce.oracles.judge;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.engine.Verdict;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;

/**
 * Gives verdicts on candidates by running the real command.
 *
 * @param runner runs it
 * @param limits what one run may use
 * @param encoder makes the file that it reads
 * @param extraFlags adds to a command what only the reduction needs
 * @param goal what it must show
 * @param repeats how many runs a flaky failure gets to show itself
 * @param conditions what else a candidate must meet
 */
public record Judge(
    Runner runner,
    Limits limits,
    Encoder encoder,
    UnaryOperator<Command> extraFlags,
    Goal goal,
    int repeats,
    List<Condition> conditions) {
  /** A flaky failure is missed on so small a share of the candidates that have it. */
  private static final double MISSED = 0.03;

  /** Judges the text of a candidate. */
  public Verdict judge(Command command, String candidate) throws InterruptedException {
    try {
      return judge(command, encoder.encode(candidate));
    } catch (Encoder.Malformed malformed) {
      return new Verdict.Invalid(String.valueOf(malformed.getMessage()));
    }
  }

  /** Judges a file. */
  public Verdict judge(Command command, byte[] input) throws InterruptedException {
    for (int attempt = 1; ; attempt++) {
      Run run = runner.run(extraFlags.apply(command), input, limits);
      Verdict verdict = goal.verdict(command, run);
      if (verdict instanceof Verdict.SameFailure) {
        return objection(new Trial(command, input, run)).orElse(verdict);
      }
      if (attempt >= repeats || verdict instanceof Verdict.TimedOut) {
        return verdict;
      }
    }
  }

  private Optional<Verdict> objection(Trial trial) throws InterruptedException {
    for (Condition condition : conditions) {
      Optional<Verdict> objection = condition.objection(trial);
      if (objection.isPresent()) {
        return objection;
      }
    }
    return Optional.empty();
  }

  /** The share of some single runs that show the failure. */
  public double rate(Command command, byte[] input, int runs) throws InterruptedException {
    int shown = 0;
    for (int run = 0; run < runs; run++) {
      Verdict verdict = goal.verdict(command, runner.run(extraFlags.apply(command), input, limits));
      shown += verdict instanceof Verdict.SameFailure ? 1 : 0;
    }
    return (double) shown / runs;
  }

  /** The same judge, with as many repeats as a failure needs that shows at this rate. */
  public Judge atRate(double rate) {
    int needed =
        rate >= 1 ? 1 : Math.max(2, (int) Math.ceil(Math.log(MISSED) / Math.log(1 - rate)));
    return new Judge(runner, limits, encoder, extraFlags, goal, needed, conditions);
  }

  /** The same judge, with another goal. */
  public Judge seeking(Goal other) {
    return new Judge(runner, limits, encoder, extraFlags, other, repeats, conditions);
  }

  /** The same judge, with no flags of its own and no conditions. */
  public Judge bare() {
    return new Judge(runner, limits, encoder, UnaryOperator.identity(), goal, repeats, List.of());
  }

  /** The same judge, with other limits. */
  public Judge within(Limits others) {
    return new Judge(runner, others, encoder, extraFlags, goal, repeats, conditions);
  }

  /** The same judge, with another encoder. */
  public Judge encodingWith(Encoder other) {
    return new Judge(runner, limits, other, extraFlags, goal, repeats, conditions);
  }

  /** The same judge, with other conditions. */
  public Judge demanding(List<Condition> others) {
    return new Judge(runner, limits, encoder, extraFlags, goal, repeats, List.copyOf(others));
  }

  /** The same judge, with one more condition. */
  public Judge and(Condition condition) {
    return demanding(Stream.concat(conditions.stream(), Stream.of(condition)).toList());
  }
}
