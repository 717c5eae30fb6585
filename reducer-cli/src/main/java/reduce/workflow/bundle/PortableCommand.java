package reduce.workflow.bundle;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.workflow.files.FileNames;

/**
 * A command made fit for another machine: its programs are bare names, and the local files that it
 * reads come along.
 */
final class PortableCommand {
  /** A flag, if there is one, and what may be a path. */
  private static final Pattern OPERAND =
      Pattern.compile("(-[IL]|-[\\w-]+=|@(?!@))?(.+)", Pattern.DOTALL);

  private static final long LARGEST_FILE = 10 << 20;

  private final Path directory;
  private final Privacy privacy;
  private final Set<String> outputs = new HashSet<>();
  private final Map<String, Path> files = new LinkedHashMap<>();
  private final Map<String, String> programs = new LinkedHashMap<>();
  private final Map<String, String> localSettings = new LinkedHashMap<>();
  private final Command command;

  /** Rewrites a command whose relative paths are read in {@code directory}. */
  PortableCommand(Command local, Path directory, Privacy privacy) {
    this.directory = directory;
    this.privacy = privacy;
    local.stages().forEach(stage -> outputs.addAll(stage.outputs()));
    this.command = new Command(local.stages().stream().map(this::portable).toList());
  }

  /** The variable that names another build of a program: LLVM_SPIRV for llvm-spirv-15. */
  static String variableFor(String program) {
    String name = FileNames.name(Path.of(program)).replaceFirst("(?<=.)-[\\d.]+$", "");
    String variable =
        name.replace("++", "xx").toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    return variable.matches("\\d.*|PATH|HOME|ENV|BASH|SHELL|USER") ? "TOOL_" + variable : variable;
  }

  Command command() {
    return command;
  }

  /** The files to carry, by their paths in the bundle. */
  Map<String, Path> files() {
    return files;
  }

  /** Each bare name of a program, and the word by which this machine knows it. */
  Map<String, String> programs() {
    return programs;
  }

  /** The {@code NAME=value} prefixes that were left out, since their values are local paths. */
  Map<String, String> localSettings() {
    return localSettings;
  }

  private Stage portable(Stage stage) {
    List<String> environment = new ArrayList<>();
    for (String setting : stage.environment()) {
      String[] nameAndValue = setting.split("=", 2);
      if (privacy.scrub(nameAndValue[1]).equals(nameAndValue[1])) {
        environment.add(setting);
      } else {
        localSettings.put(nameAndValue[0], nameAndValue[1]);
      }
    }
    Stage moved = stage.mapOperands(stage.isShell() ? privacy::scrub : this::portableOperand);
    List<String> words = new ArrayList<>(moved.words());
    words.set(0, portableProgram(stage.program()));
    return new Stage(environment, words, moved.redirections(), moved.piped());
  }

  private String portableProgram(String program) {
    String local =
        program.contains("/") ? directory.resolve(program).normalize().toString() : program;
    String name = FileNames.name(Path.of(program));
    programs.putIfAbsent(name, local);
    return name;
  }

  private String portableOperand(String word) {
    Matcher operand = OPERAND.matcher(word);
    if (!operand.matches() || outputs.contains(operand.group(2))) {
      return word;
    }
    String flag = Objects.toString(operand.group(1), "");
    String path = operand.group(2);
    File file = directory.resolve(path).toFile();
    if (Privacy.isOnEveryMachine(path)) {
      return word;
    } else if (file.isFile() && file.length() <= LARGEST_FILE) {
      return flag + carry(file.toPath());
    } else if (file.isDirectory() && path.contains("/")) {
      return flag + "."; // A result includes nothing, so any folder will do.
    }
    return privacy.scrub(word);
  }

  private String carry(Path file) {
    String name = FileNames.name(file);
    while (!files.getOrDefault("files/" + name, file).equals(file)) {
      name = "_" + name;
    }
    files.put("files/" + name, file);
    return "files/" + name;
  }
}
