package reduce.oracles.process;

import java.io.IOException;
import java.nio.file.Path;
import reduce.shell.Command;

/** The scratch directory of a call that is under way. */
public interface CallDirectory {
  Path path();

  /** What is left of the call's limits. */
  Limits limits();

  /** Runs a command in it, as a part of the call. */
  Run run(Command command) throws IOException, InterruptedException;
}
