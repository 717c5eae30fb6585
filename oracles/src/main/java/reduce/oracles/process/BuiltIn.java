package reduce.oracles.process;

import java.io.IOException;
import java.util.Optional;
import reduce.shell.Command;

/** Does the work of some stages in this process, where to start their program would be too slow. */
@FunctionalInterface
public interface BuiltIn {
  BuiltIn NONE = (command, directory) -> Optional.empty();

  /** How a stage has ended. */
  record Ending(Run.Termination termination, int status, String output) {}

  /**
   * Serves the last stage of a command, if that is one of its own.
   *
   * @param command the stages up to that one, of which the others have succeeded
   */
  Optional<Ending> serve(Command command, CallDirectory directory)
      throws IOException, InterruptedException;
}
