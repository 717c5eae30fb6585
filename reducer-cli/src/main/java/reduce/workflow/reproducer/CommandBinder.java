package reduce.workflow.reproducer;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.oracles.UserError;
import reduce.oracles.compare.Suspect;
import reduce.oracles.device.Device;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.TestSetup;

/** Points the user's commands at one of the inputs that were found. */
record CommandBinder(InputExtractor extractor, InputEntry entry) {
  /**
   * The input with those commands.
   *
   * @throws UserError if a command does not read it, or a program is missing
   */
  TestSetup setup(FailureSpec given) throws InterruptedException {
    Input input = namedAsIn(given.command(), entry.read());
    FailureSpec bound = given.mapCommands(command -> bound(command, input));
    Optional<Path> archive =
        extractor.archiveRoot().filter(root -> readsFrom(root, bound.command()));
    Host host = archive.map(extractor.host()::in).orElse(extractor.host());
    Optional<String> device = defaultDriver(bound.command(), host);
    FailureSpec spec =
        bound
            .mapCommands(command -> withLocalOutputs(command, input, host))
            .mapCommands(command -> withLaunchBeside(command, input))
            .mapCommands(
                command ->
                    device.map(name -> DeviceStage.withDevice(command, name)).orElse(command));
    return TestSetup.of(
        host, input, archive.isEmpty() ? spec : spec.mapCommands(this::withAbsolutePrograms));
  }

  /** A driver that compiles is the tool at fault, so a report needs its name. */
  private static Optional<String> defaultDriver(@Nullable Command command, Host host)
      throws InterruptedException {
    DeviceStage stage = command == null ? null : DeviceStage.endOf(command).orElse(null);
    return stage == null
            || stage.module().isPresent()
            || !stage.device().equals(DeviceStage.ANY_DEVICE)
        ? Optional.empty()
        : Optional.of(
            Suspect.deviceFor(Device.Api.OPENCL, stage.device(), host.devices()).driver());
  }

  private static Command withLaunchBeside(Command command, Input input) {
    boolean needsOne =
        DeviceStage.comparisonIn(command).filter(stage -> stage.launch().isEmpty()).isPresent()
            && input.kind().codeOf(input.text()).length() == input.bytes().length;
    Path beside = FileNames.launchBeside(input.home().resolve(input.name()));
    return needsOne && Files.isRegularFile(beside)
        ? DeviceStage.withLaunch(command, Optional.of(beside.toString()))
        : command;
  }

  /** Code that was cut out of a report has no suffix but the one that the command gives it. */
  private Input namedAsIn(@Nullable Command command, Input input) {
    if (command == null || readsInput(command) || !entry.isExcerpt()) {
      return input;
    }
    List<String> suffixes = missingFilesIn(command).stream().map(FileNames::suffix).toList();
    return suffixes.size() == 1 && input.kind().takes(suffixes.get(0))
        ? input.named(FileNames.stem(input.name()) + suffixes.get(0))
        : input;
  }

  /** A command copied from a report has the name that the file had on the reporter's machine. */
  private List<String> missingFilesIn(Command command) {
    return command
        .mentions()
        .filter(mention -> mention.flag().isEmpty())
        .map(Mention::path)
        .filter(path -> !path.contains(" ") && extractor.kinds().hasKnownSuffix(path))
        .filter(path -> !exists(extractor.host().directory(), path))
        .distinct()
        .toList();
  }

  /** Puts {@code @@} where the command names the input. */
  private Command bound(Command command, Input input) {
    Command bound = command;
    List<String> names =
        new ArrayList<>(
            List.of(extractor.given(), entry.name(), entry.file().toString(), "./" + input.name()));
    names.add(input.name());
    Path home = Path.of(extractor.host().environment().getOrDefault("HOME", "/")).toAbsolutePath();
    Path fromHome = home.relativize(entry.file().toAbsolutePath().normalize());
    names.addAll(List.of("~/" + fromHome, "$HOME/" + fromHome));
    command.mentions().map(Mention::path).filter(entry::answersTo).forEach(names::add);
    for (String name : names) {
      bound = bound.replacing(name, Command.INPUT);
    }
    List<String> missing = missingFilesIn(bound);
    if (!readsInput(bound) && !entry.file().equals(extractor.saved()) && missing.size() == 1) {
      bound = bound.replacing(missing.get(0), Command.INPUT);
    }
    if (!readsInput(bound)) {
      throw UserError.badInput(
          "the command never reads %s; write @@ where the file goes:\n  %s"
              .formatted(input.name(), DeviceStage.compilerOrDriverOf(command)));
    }
    return bound;
  }

  /** A comparison reads the input too, but it is the compiler that must. */
  private static boolean readsInput(Command command) {
    return DeviceStage.compilerOrDriverOf(command).reader().isPresent();
  }

  /** A tool with no {@code -o} names its output after the input, in the scratch directory. */
  private static Command withLocalOutputs(Command command, Input input, Host host) {
    Command bare = ScratchOutputs.of(command, host, input.plainName());
    Command local = bare;
    for (Mention mention : bare.namedAfter(FileNames.stem(input.name()))) {
      Path file = host.directory().resolve(mention.path()).normalize();
      if (!Files.exists(file) || input.home().equals(file.getParent())) {
        String name = FileNames.stem(input.plainName()) + FileNames.suffix(mention.path());
        local = local.replacing(mention.path(), name);
      }
    }
    return local;
  }

  /** Whether a command names a file that only the archive has, such as a header. */
  private boolean readsFrom(Path archive, @Nullable Command command) {
    return command != null
        && command
            .mentions()
            .map(Mention::path)
            .anyMatch(path -> exists(archive, path) && !exists(extractor.host().directory(), path));
  }

  private Command withAbsolutePrograms(Command command) {
    Host host = extractor.host();
    return command.mapStages(
        stage ->
            stage.program().contains("/")
                ? stage.withProgram(host.programOf(stage).toString())
                : stage);
  }

  private static boolean exists(Path directory, String path) {
    return Files.exists(directory.resolve(path));
  }
}
