package reduce.oracles.process;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.command.Stage;

/**
 * What a call's scratch folder holds.
 *
 * @param directory the user's working folder, whose files the command may name
 * @param inputName the name that the input gets
 * @param settings variables for every stage
 * @param script the text of the test script that the command runs, or empty
 */
public record Workspace(
    Path directory, String inputName, Map<String, String> settings, String script) {
  private static final Pattern NOT_IN_PATHS = Pattern.compile("[\\s'\"=,:;|&<>(){}`]+");
  private static final Pattern PATH_FLAG = Pattern.compile("^(?:-[IL]|-isystem|-include|@(?!@))?");
  private static final long LARGEST_COPY = 1 << 28;

  /** For a command of our own, which names nothing but its input. */
  public static Workspace plain(String inputName) {
    return new Workspace(Path.of("/dev/null"), inputName, Map.of(), "");
  }

  /** What stands for {@code @@}. A script may change its folder before it reads the file. */
  String inputPath(Path folder) {
    return script.isEmpty() ? inputName : folder.resolve(inputName).toString();
  }

  /** Makes an operand absolute if it leads out of the working folder, where no link can. */
  String anchored(String operand) {
    if (!operand.contains("..")) {
      return operand;
    }
    String base = Matcher.quoteReplacement(directory.toAbsolutePath() + "/");
    return operand.replaceAll("(^|^-[IL]|^@|[=\\s])(?=\\.\\.(?:/|$))", "$1" + base);
  }

  /** The entries of the working folder that a command may read. */
  List<Path> entriesReadBy(Command command) {
    Set<String> names = new TreeSet<>();
    addNames(script, names);
    for (Stage stage : command.stages()) {
      Stream.concat(stage.environment().stream(), stage.operands())
          .forEach(text -> addNames(text, names));
    }
    command.stages().forEach(stage -> stage.outputs().forEach(names::remove));
    Stage.of(List.of("sh", "-c", script)).outputs().forEach(names::remove);
    names.removeAll(Set.of("", ".", "..", inputName));
    return names.stream()
        .map(name -> new File(directory.toAbsolutePath().toFile(), name))
        .filter(File::exists)
        .map(File::toPath)
        .toList();
  }

  private static void addNames(String text, Set<String> names) {
    Stream.concat(Stream.of(text), NOT_IN_PATHS.splitAsStream(text))
        .map(word -> PATH_FLAG.matcher(word).replaceFirst(""))
        .map(path -> path.startsWith("./") ? path.substring(2) : path)
        .forEach(
            path -> names.add(path.contains("/") ? path.substring(0, path.indexOf('/')) : path));
  }

  /** Shows an entry in a call's folder. All but huge files are copied, lest they be written. */
  static void lend(Path entry, Path folder) throws IOException {
    Path place = folder.resolve(requireNonNull(entry.getFileName()));
    if (Files.isRegularFile(entry)
        && !Files.isExecutable(entry)
        && Files.size(entry) <= LARGEST_COPY) {
      Files.copy(entry, place);
    } else {
      Files.createSymbolicLink(place, entry);
    }
  }
}
