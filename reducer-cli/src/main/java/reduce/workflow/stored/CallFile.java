package reduce.workflow.stored;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import reduce.shell.Command;
import reduce.workflow.files.AtomicFiles;

/**
 * A compiler call that {@code capture} has kept. Beside it are copies of the files that it read,
 * each under its original path.
 *
 * @param name what the user calls its input
 * @param directory where it ran
 * @param input the path that the file behind {@code @@} had
 * @param command it has {@link #COPIES} before each absolute path that stands for a copy
 * @param outputs the files that it wrote and that the program left in place
 * @param outputStamp changes when one of those is written again
 */
public record CallFile(
    int version,
    String name,
    String directory,
    String input,
    String command,
    List<String> outputs,
    String outputStamp) {
  public static final int VERSION = 1;

  /** Stands for the directory of the copies, so that a triage can be moved. */
  public static final String COPIES = "@copies@";

  private static final String NAME = "call.json";

  public static CallFile in(Path call) throws IOException {
    return Json.read(call.resolve(NAME), CallFile.class, VERSION, unchanged -> {});
  }

  public static boolean isIn(Path call) {
    return Files.exists(call.resolve(NAME));
  }

  /** Where a call's directory has the copy of an absolute path. */
  public static Path copyOf(String path, Path call) {
    return Path.of(call.toAbsolutePath().normalize() + "/files" + path);
  }

  public CallFile with(Command other) {
    return new CallFile(version, name, directory, input, other.toString(), outputs, outputStamp);
  }

  /** The command that runs on the copies in a call's directory. */
  public Command commandIn(Path call) {
    UnaryOperator<String> place = word -> word.replace(COPIES, copyOf("", call).toString());
    return Command.parse(command)
        .mapOperands(place)
        .mapStages(
            stage -> stage.withEnvironment(stage.environment().stream().map(place).toList()));
  }

  public void writeIn(Path call) throws IOException {
    AtomicFiles.write(call.resolve(NAME), Json.of(this));
  }
}
