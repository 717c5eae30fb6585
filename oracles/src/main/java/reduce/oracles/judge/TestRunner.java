package reduce.oracles.judge;

import java.util.Optional;
import java.util.function.UnaryOperator;
import reduce.oracles.host.Host;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.Workspace;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;

/**
 * Runs commands on the candidates of one input.
 *
 * @param extraFlags adds to a command what only the reduction needs
 */
public record TestRunner(
    Host host, Workspace workspace, UnaryOperator<Command> extraFlags, CallCounter counter) {
  /** Runs a command on a candidate. */
  public Trial run(Command command, byte[] input, Limits limits) throws InterruptedException {
    Run run = call(command, input, limits, Optional.empty());
    Tool tool = host.toolbox().toolOf(command.stages().get(run.stage()).program());
    return new Trial(command, input, run, tool, run.output());
  }

  /** A file that a command writes, if it succeeds. */
  public Optional<byte[]> produce(Command command, byte[] input, String file, Limits limits)
      throws InterruptedException {
    return call(command, input, limits, Optional.of(file)).product();
  }

  /** A file that a command writes, even if it then fails or runs out of time. */
  public Optional<byte[]> salvage(Command command, byte[] input, String file, Limits limits)
      throws InterruptedException {
    return call(command, input, limits, Optional.of(file)).written();
  }

  /** The same bench, running each command just as it is given. */
  public TestRunner bare() {
    return new TestRunner(host, workspace, UnaryOperator.identity(), counter);
  }

  private Run call(Command command, byte[] input, Limits limits, Optional<String> product)
      throws InterruptedException {
    return counter.count(
        host.runner(), new Call(extraFlags.apply(command), input, workspace, limits, product));
  }
}
