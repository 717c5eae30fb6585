package reduce.workflow.bundle;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.run.Request;

/**
 * A command made fit for another machine: its programs are bare names, and the local files that it
 * reads come along.
 */
final class PortableCommand {
  /** The bundle's folder for those files. The command runs as if in there. */
  static final String FILES = "files";

  /** A flag, if there is one, and what may be a path. */
  private static final Pattern OPERAND =
      Pattern.compile("(-[IL]|-[\\w-]+=|@(?!@))?(.*[./].*)", Pattern.DOTALL);

  private static final Pattern SHELL_WORD = Pattern.compile("[^\\s'\"=;|&<>()$`]+");
  private static final long LARGEST_FILE = 10 << 20;

  private final Path directory;
  private final Privacy privacy;
  private final Set<String> outputs = new HashSet<>();
  private final Map<String, Path> files = new LinkedHashMap<>();
  private final Map<String, String> programs = new LinkedHashMap<>();
  private final Map<String, String> localSettings = new LinkedHashMap<>();
  private final Command command;

  /** Rewrites a command of a request. A test script is no tool, and so comes along too. */
  PortableCommand(Command local, Request request, Privacy privacy) {
    this.directory = request.directory();
    this.privacy = privacy;
    // Given no output, llvm-spirv names it after its input, which is the result from here on.
    String defaultOutput = FileNames.stem(request.input()) + ".spv";
    Command renamed = local.replacing(defaultOutput, "reduced.spv");
    renamed.stages().forEach(stage -> outputs.addAll(stage.outputs()));
    outputs.add("reduced.spv");
    boolean isScript = !request.criteria().test().isEmpty();
    this.command =
        new Command(renamed.stages().stream().map(stage -> portable(stage, isScript)).toList());
  }

  Command command() {
    return command;
  }

  /** The files to carry, by the paths that the command has for them. */
  Map<String, Path> files() {
    return files;
  }

  /** Each bare name of a tool, and the word by which this machine knows it. */
  Map<String, String> programs() {
    return programs;
  }

  /** The variables that the command needs here, and whose values are local paths. */
  Map<String, String> localSettings() {
    return localSettings;
  }

  private Stage portable(Stage stage, boolean isScript) {
    List<String> environment = new ArrayList<>();
    for (String setting : stage.environment()) {
      String[] nameAndValue = setting.split("=", 2);
      if (privacy.scrub(nameAndValue[1]).equals(nameAndValue[1])) {
        environment.add(setting);
      } else {
        localSettings.put(nameAndValue[0], nameAndValue[1]);
      }
    }
    Stage moved =
        stage.mapOperands(stage.isShell() ? this::portableShellText : this::portableOperand);
    List<String> words = new ArrayList<>(moved.words());
    if (isScript && stage.program().contains("/")) {
      words.set(0, "./" + carry(stage.program()));
    } else if (!stage.isShell()) {
      words.set(0, portableProgram(stage.program()));
    }
    return new Stage(environment, words, moved.redirections(), moved.piped());
  }

  private String portableProgram(String program) {
    String name = new File(program).getName();
    programs.putIfAbsent(
        name, program.contains("/") ? directory.resolve(program).toString() : program);
    return name;
  }

  private String portableShellText(String text) {
    return SHELL_WORD
        .matcher(text)
        .replaceAll(word -> Matcher.quoteReplacement(portableShellWord(word.group())));
  }

  /** Shell text has no place for a tool's variable, so its local programs are found on PATH. */
  private String portableShellWord(String word) {
    Path path = directory.resolve(word);
    if (!word.contains("/")
        || Privacy.isOnEveryMachine(word)
        || !Files.isExecutable(path)
        || Files.isDirectory(path)) {
      return portableOperand(word);
    }
    localSettings.put(
        "PATH",
        FileNames.folderOf(path) + ":" + localSettings.getOrDefault("PATH", System.getenv("PATH")));
    return FileNames.name(path);
  }

  private String portableOperand(String word) {
    Matcher operand = OPERAND.matcher(word);
    if (!operand.matches()
        || outputs.contains(operand.group(2))
        || Privacy.isOnEveryMachine(operand.group(2))) {
      return word;
    }
    String flag = Objects.toString(operand.group(1), "");
    String path = operand.group(2);
    File file = directory.resolve(path).toFile();
    if (file.isFile() && file.length() <= LARGEST_FILE) {
      return flag + carry(path);
    }
    // A result includes nothing, so any folder will do.
    return file.isDirectory() && path.contains("/") ? flag + "." : privacy.scrub(word);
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
