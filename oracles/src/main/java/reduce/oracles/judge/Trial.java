package reduce.oracles.judge;

import java.util.function.UnaryOperator;
import reduce.command.Command;
import reduce.oracles.process.Run;

/** A run of a command on an input. */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record Trial(Command command, byte[] input, Run run) {
  /** The same trial, with its command as it was run. */
  public Trial with(UnaryOperator<Command> extraFlags) {
    return new Trial(extraFlags.apply(command), input, run);
  }
}
