package reduce.oracles.judge;

import reduce.command.Command;
import reduce.oracles.process.Run;

/** A run of a command on an input. */
public record Trial(Command command, byte[] input, Run run) {}
