package reduce.workflow;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.Criteria;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.run.Request;

/** Points the user's commands at one of the inputs that intake found. */
public final class Requests {
  private static final Pattern INPUT_NAME = Pattern.compile("[^-].*\\.(?:ll|bc|cl|clcpp|spvasm)");

  private Requests() {}

  /** The request to reduce or check an input. */
  public static Request of(Task task, Intake intake, Entry input) {
    Criteria asked = task.criteria();
    Command command = asked.command() == null ? null : bind(asked.command(), intake, input);
    Command passesOn = asked.passesOn() == null ? null : bind(asked.passesOn(), intake, input);
    Path directory = Path.of("").toAbsolutePath();
    Optional<Path> root = intake.archiveRoot();
    if (command != null && root.isPresent() && readsFrom(root.get(), command)) {
      directory = root.get();
      command = new Command(command.stages().stream().map(Requests::withAbsoluteProgram).toList());
    }
    Criteria criteria = asked.withCommand(command).withPassesOn(passesOn);
    return new Request(
        input.file(),
        input.home(),
        directory,
        criteria,
        task.jobs(),
        task.maxTime(),
        task.keepCommand());
  }

  /** The operands that a command only reads. */
  static Stream<String> operandsRead(Command command) {
    List<String> written =
        command.stages().stream().flatMap(stage -> stage.outputs().stream()).toList();
    return command.stages().stream()
        .flatMap(Stage::operands)
        .filter(word -> !written.contains(word));
  }

  /** Whether a command names a header or folder that the archive has and this folder has not. */
  private static boolean readsFrom(Path archive, Command command) {
    return operandsRead(command)
        .map(word -> word.replaceFirst("^-I|^-[\\w-]+=", ""))
        .anyMatch(
            path ->
                new File(archive.toFile(), path).exists()
                    && !path.isEmpty()
                    && !new File(path).exists());
  }

  private static Stage withAbsoluteProgram(Stage stage) {
    List<String> words = new ArrayList<>(stage.words());
    if (stage.program().contains("/")) {
      words.set(0, new File(stage.program()).getAbsolutePath());
    }
    return stage.withWords(words);
  }

  /** Puts {@code @@} where the command names the input. */
  private static Command bind(Command command, Intake intake, Entry input) {
    Command bound =
        command.replacing(intake.given(), Command.INPUT).replacing(input.name(), Command.INPUT);
    for (String word : operandsRead(bound).filter(input::answersTo).toList()) {
      bound = bound.replacing(word, Command.INPUT);
    }
    if (bound.reader().isPresent() || input.file().equals(intake.saved())) {
      return bound;
    }
    // A command copied from a report has the name that the file had on the reporter's machine.
    List<String> strangers =
        operandsRead(bound)
            .filter(word -> INPUT_NAME.matcher(word).matches() && !new File(word).exists())
            .distinct()
            .toList();
    return strangers.size() == 1 ? bound.replacing(strangers.get(0), Command.INPUT) : bound;
  }
}
