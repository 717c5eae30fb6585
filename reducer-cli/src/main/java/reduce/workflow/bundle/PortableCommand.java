package reduce.workflow.bundle;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.process.ScratchFiles;
import reduce.oracles.process.TestFile;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.shell.Stage;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.privacy.Privacy;

/** A command made fit for another machine: its programs and scripts are bare names. */
final class PortableCommand {
  private static final Pattern LAUNCHER =
      Pattern.compile("(?:.*/)?(?:env|nice|nohup|prlimit|setarch|stdbuf|taskset|time|timeout)");

  private final Path directory;
  private final LocalNames names;
  private final Privacy privacy;
  private final List<TestFile> usersScripts;
  private final Map<String, TestFile> scripts = new LinkedHashMap<>();
  private final Command command;

  /** Rewrites a command. Those of some scripts that it names come along. */
  PortableCommand(
      TestSetup setup,
      Command local,
      List<TestFile> usersScripts,
      LocalNames names,
      Privacy privacy) {
    this.directory = setup.host().directory();
    this.usersScripts = usersScripts;
    this.names = names;
    this.privacy = privacy;
    this.command = local.mapStages(this::portable);
  }

  Command command() {
    return command;
  }

  /** The scripts to carry, by the paths that the command has for them. */
  Map<String, TestFile> scripts() {
    return scripts;
  }

  /** The names that stand for this machine's builds and settings. */
  LocalNames names() {
    return names;
  }

  private Optional<TestFile> scriptAt(String path) {
    return usersScripts.stream().filter(script -> script.name().equals(path)).findFirst();
  }

  private Stage portable(Stage stage) {
    List<String> environment = new ArrayList<>();
    for (String setting : stage.environment()) {
      String[] nameAndValue = setting.split("=", 2);
      if (privacy.scrub(nameAndValue[1]).equals(nameAndValue[1])) {
        environment.add(setting);
      } else {
        names.set(nameAndValue[0], nameAndValue[1]);
      }
    }
    Stage moved =
        Mention.rewrite(stage, word -> portable(word, stage)).withEnvironment(environment);
    if (stage.isShell()) {
      return moved;
    }
    Optional<TestFile> script = scriptAt(stage.program());
    return moved.withProgram(script.isPresent() ? "./" + carry(script.get()) : names.nameOf(stage));
  }

  private String portable(Mention word, Stage stage) {
    String path = word.path();
    Path file = directory.resolve(path);
    if (Privacy.isOnEveryMachine(path)) {
      return word.toString();
    }
    boolean isProgram =
        word.flag().isEmpty()
            && path.contains("/")
            && Files.isRegularFile(file)
            && Files.isExecutable(file);
    // Behind a shell or a launcher, a tool has no variable of its own, and is found on PATH.
    boolean isLaunched =
        LAUNCHER.matcher(stage.program()).matches() && !ScratchFiles.isScript(file);
    if (isProgram && (stage.isShell() || isLaunched)) {
      names.putOnPath(file);
      return word.name();
    }
    Optional<TestFile> carried = scriptAt(path);
    if (carried.isPresent()) {
      return word.flag() + (isProgram ? "./" : "") + carry(carried.get());
    }
    // The headers that a result needs lie beside it.
    if (Files.isDirectory(file) && (path.contains("/") || word.flag().matches("-[IL]|-isystem"))) {
      return word.flag() + ".";
    }
    return path.startsWith("../") && !path.contains(Command.INPUT)
        ? word.flag() + word.name()
        : privacy.scrub(word.toString());
  }

  private String carry(TestFile file) {
    String name = new File(file.name()).getName();
    while (!Arrays.equals(scripts.getOrDefault(name, file).bytes(), file.bytes())) {
      name = "_" + name;
    }
    scripts.put(name, file);
    return name;
  }
}
