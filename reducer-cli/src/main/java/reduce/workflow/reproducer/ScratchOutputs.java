package reduce.workflow.reproducer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.shell.Confinement;
import reduce.shell.Mention;
import reduce.shell.Stage;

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
    for (Mention file : command.mentions().filter(word -> word.flag().equals("@")).toList()) {
      for (String output : writtenBy(host.directory().resolve(file.path()))) {
        if (output.startsWith("/")) {
          throw UserError.badInput(
              "the response file %s has the command write %s; give that flag in the command, or a relative path"
                  .formatted(file.path(), output));
        }
      }
    }
    return confinement.command();
  }

  private static List<String> writtenBy(Path responseFile) {
    try {
      String flags = new String(Files.readAllBytes(responseFile), UTF_8).replaceAll("\\R", " ");
      return Stage.of(List.of("sh", "-c", "tool " + flags)).written();
    } catch (IOException noResponseFile) {
      return List.of();
    }
  }
}
