package reduce.oracles.judge;

import java.util.function.UnaryOperator;
import reduce.command.Command;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.Toolbox;

/** A run of a command on an input. */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record Trial(Command command, byte[] input, Run run) {
  /** The tool of the stage that failed, or of the last if none did. */
  public Tool tool() {
    return Toolbox.toolOf(command.stages().get(run.stage()).program());
  }

  /** Diagnoses a run that failed. */
  public Diagnosis diagnosis() {
    return Goal.diagnose(command, run);
  }

  /** The same trial, with its command as it was run. */
  public Trial with(UnaryOperator<Command> extraFlags) {
    return new Trial(extraFlags.apply(command), input, run);
  }
}
