package reduce.workflow.reproducer;

import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.shell.Confinement;

/** The gate through which a command of the user's goes before its first call. */
public final class ScratchOutputs {
  private ScratchOutputs() {}

  /**
   * The command with its outputs in the scratch directory.
   *
   * @param input the input's name in that directory
   * @throws UserError if the command could still change a file of the user's
   */
  public static Command of(Command command, Host host, String input) {
    Confinement confinement = new Confinement(command, host.directory(), host.environment(), input);
    if (!confinement.obstacles().isEmpty()) {
      throw UserError.badInput(confinement.obstacles().get(0) + ":\n  " + command);
    }
    return confinement.command();
  }
}
