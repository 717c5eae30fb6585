package reduce.workflow.bundle;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import reduce.oracles.judge.Symptom;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.privacy.ResponseFiles;
import reduce.workflow.problem.Problem;

/**
 * A command made fit for another machine: its programs are bare names, and the local files that it
 * reads come along.
 */
public final class PortableCommand {
  /** The bundle's directory for those files. The command runs as if in there. */
  public static final String FILES = "files";

  private static final long LARGEST_FILE = 10 << 20;

  private final Path directory;
  private final LocalNames names;
  private final Privacy privacy;
  private final boolean isScript;
  private final List<String> implicitOutputs;
  private final List<String> outputs;
  private final Map<String, Path> files = new LinkedHashMap<>();
  private final Command command;

  /** Rewrites one of a problem's commands. A test script is no tool, and so comes along too. */
  PortableCommand(Problem problem, Command given, LocalNames names, Privacy privacy) {
    Command local = ResponseFiles.spelledOut(given, problem.setup().host());
    this.directory = problem.setup().host().directory();
    this.names = names;
    this.privacy = privacy;
    this.isScript = problem.symptom() instanceof Symptom.Script && given.equals(problem.command());
    this.implicitOutputs =
        local.namedAfter(FileNames.stem(problem.setup().input().plainName())).stream()
            .map(Mention::path)
            .filter(path -> !path.contains("/"))
            .toList();
    this.outputs = local.outputs();
    this.command = new Command(local.stages().stream().map(this::portable).toList());
  }

  Command command() {
    return command;
  }

  /** The files to carry, by the paths that the command has for them. */
  Map<String, Path> files() {
    return files;
  }

  /** The names that stand for this machine's builds and settings. */
  LocalNames names() {
    return names;
  }

  /**
   * Whether the file must keep its name: a script may look for it, and a tool name its output by
   * it.
   */
  boolean needsInputsName() {
    return isScript || !implicitOutputs.isEmpty();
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
        Mention.rewrite(stage, stage.isShell() ? this::portableShellWord : this::portableOperand)
            .withEnvironment(environment);
    if (stage.isShell()) {
      return moved;
    }
    return moved.withProgram(
        isScript && stage.program().contains("/")
            ? "./" + carry(stage.program())
            : names.nameOf(stage));
  }

  /** Shell text has no place for a tool's variable, so its local programs are found on PATH. */
  private String portableShellWord(Mention word) {
    Path path = directory.resolve(word.toString());
    if (!word.path().contains("/")
        || Privacy.isOnEveryMachine(word.path())
        || !Files.isExecutable(path)
        || Files.isDirectory(path)) {
      return portableOperand(word);
    }
    names.putOnPath(path);
    return word.name();
  }

  private String portableOperand(Mention word) {
    String path = word.path();
    if (!path.matches("(?s).*[./].*")
        || outputs.contains(path)
        || implicitOutputs.contains(path)
        || Privacy.isOnEveryMachine(path)) {
      return word.toString();
    }
    File file = directory.resolve(path).toFile();
    if (file.isFile() && file.length() <= LARGEST_FILE) {
      return word.flag() + carry(path);
    }
    // A result includes nothing, so any directory will do.
    return file.isDirectory() && path.contains("/")
        ? word.flag() + "."
        : privacy.scrub(word.toString());
  }

  private String carry(String path) {
    Path file = directory.resolve(path).normalize();
    String name = FileNames.name(file);
    while (!files.getOrDefault(name, file).equals(file)) {
      name = "_" + name;
    }
    files.put(name, file);
    return name;
  }
}
