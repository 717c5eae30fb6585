package reduce.workflow.finding;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.oracles.Refusal;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.Subject;
import reduce.workflow.request.Criteria;
import reduce.workflow.request.Request;

/** Points the user's commands at one of the inputs that intake found. */
public record Binding(Intake intake, Entry entry) {
  /**
   * The input as a subject.
   *
   * @throws Refusal if a command does not read it, or a program is missing
   */
  public Subject subject(Request request) {
    Input input = namedAsIn(request.criteria().command(), entry.read());
    Host host = intake.host();
    Criteria criteria =
        request.criteria().mapCommands(command -> withLocalOutputs(bound(command, input), input));
    Optional<Path> archive =
        intake.archiveRoot().filter(root -> readsFrom(root, criteria.command()));
    return archive.isEmpty()
        ? Subject.of(host, input, criteria)
        : Subject.of(
            host.in(archive.get()), input, criteria.mapCommands(this::withAbsolutePrograms));
  }

  /** Code that was cut out of a report has no suffix but the one that the command gives it. */
  private Input namedAsIn(@Nullable Command command, Input input) {
    if (command == null || command.reader().isPresent() || !entry.isExcerpt()) {
      return input;
    }
    List<String> suffixes = strangersIn(command).stream().map(FileNames::suffix).toList();
    return suffixes.size() == 1 && input.kind().takes(suffixes.get(0))
        ? input.named(FileNames.stem(input.name()) + suffixes.get(0))
        : input;
  }

  /** A command copied from a report has the name that the file had on the reporter's machine. */
  private List<String> strangersIn(Command command) {
    return command
        .mentions()
        .filter(mention -> mention.flag().isEmpty())
        .map(Mention::path)
        .filter(
            path ->
                !path.contains(" ")
                    && intake.kinds().hasKnownSuffix(path)
                    && !exists(intake.host().directory(), path))
        .distinct()
        .toList();
  }

  /** Puts {@code @@} where the command names the input. */
  private Command bound(Command command, Input input) {
    Command bound = command;
    Stream<String> names =
        Stream.of(
            intake.given(),
            entry.name(),
            entry.file().toString(),
            "./" + input.name(),
            input.name());
    for (String name :
        Stream.concat(names, command.mentions().map(Mention::path).filter(entry::answersTo))
            .toList()) {
      bound = bound.replacing(name, Command.INPUT);
    }
    List<String> strangers = strangersIn(bound);
    if (bound.reader().isEmpty() && !entry.file().equals(intake.saved()) && strangers.size() == 1) {
      bound = bound.replacing(strangers.get(0), Command.INPUT);
    }
    if (bound.reader().isEmpty()) {
      throw Refusal.badInput(
          "the command never reads "
              + input.name()
              + "; write @@ where the file goes:\n  "
              + command);
    }
    return bound;
  }

  /**
   * A tool that is given no output names it after its input, which will be in the scratch folder.
   */
  private Command withLocalOutputs(Command command, Input input) {
    Command bare = command.withBareOutputs();
    Command local = bare;
    for (Mention mention : bare.namedAfter(FileNames.stem(input.name()))) {
      Path file = intake.host().directory().resolve(mention.path()).normalize();
      if (!Files.exists(file) || input.home().equals(file.getParent())) {
        local =
            local.replacing(
                mention.path(),
                FileNames.stem(input.plainName()) + FileNames.suffix(mention.path()));
      }
    }
    return local;
  }

  /** Whether a command names a header or folder that the archive has and this folder has not. */
  private boolean readsFrom(Path archive, @Nullable Command command) {
    return command != null
        && command
            .mentions()
            .map(Mention::path)
            .anyMatch(path -> exists(archive, path) && !exists(intake.host().directory(), path));
  }

  private Command withAbsolutePrograms(Command command) {
    return new Command(
        command.stages().stream()
            .map(
                stage ->
                    stage.program().contains("/")
                        ? stage.withProgram(intake.host().programOf(stage).toString())
                        : stage)
            .toList());
  }

  private static boolean exists(Path folder, String path) {
    return Files.exists(folder.resolve(path));
  }
}
