package reduce.oracles.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import reduce.shell.Command;

/**
 * A command to run on an input.
 *
 * @param product a file that the command writes, and that the caller wants
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record Call(
    Command command, byte[] input, Workspace workspace, Limits limits, Optional<String> product) {
  /** A question to a program of the user's. If that is a script, it runs from a copy. */
  public static Call asking(Path program, String flag, Programs programs, Limits limits) {
    Workspace beside = Workspace.in(program.resolveSibling(""), programs, "nothing", false);
    return new Call(
        Command.of(List.of(program.toString(), flag)),
        new byte[0],
        ScratchFiles.startsWith(program, "#!") ? beside : Workspace.plain("nothing"),
        limits,
        Optional.empty());
  }

  /** A command of our own, which has no input and names no file of the user's. */
  public static Call of(List<String> words, Limits limits) {
    return new Call(
        Command.of(words), new byte[0], Workspace.plain("nothing"), limits, Optional.empty());
  }
}
