package reduce.oracles.process;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.shell.Stage;

/**
 * Finds programs as the shell does.
 *
 * @param searchPath the directories of {@code PATH}
 */
public record Programs(List<Path> searchPath) {
  /** In a command, this is the running build of reduce, whether or not that is on {@code PATH}. */
  public static final String OWN = "reduce";

  public static Programs of(Map<String, String> environment) {
    return new Programs(directories(environment.getOrDefault("PATH", "")));
  }

  public Optional<Path> find(String name) {
    return findIn(searchPath, name);
  }

  /**
   * The program of a stage.
   *
   * @param directory where a relative path starts
   * @throws UserError if there is no such program
   */
  public Path locate(Stage stage, Path directory) {
    String program =
        stage.program().equals(OWN) ? System.getProperty("reduce.launcher", OWN) : stage.program();
    if (program.contains("/")) {
      Path path = directory.resolve(program).toAbsolutePath();
      if (!isProgram(path)) {
        throw UserError.missingTool(
            program
                + (Files.exists(path) ? " is not executable; try chmod +x" : " does not exist"));
      }
      return path;
    }
    List<Path> directories =
        stage.environment().stream()
            .filter(setting -> setting.startsWith("PATH="))
            .map(setting -> directories(setting.substring("PATH=".length())))
            .findAny()
            .orElse(searchPath);
    return findIn(directories, program)
        .orElseThrow(
            () ->
                UserError.missingTool(
                    program + " is not on PATH; install it, or give its path in the command"));
  }

  /** A program's name if that finds it, and otherwise its path. */
  public String shortestName(Path program) {
    String name = program.toFile().getName();
    return find(name).equals(Optional.of(program)) ? name : program.toString();
  }

  public static Optional<Path> findIn(List<Path> directories, String name) {
    return directories.stream()
        .map(each -> each.resolve(name).toAbsolutePath())
        .filter(Programs::isProgram)
        .findFirst();
  }

  /** The programs on {@code PATH} whose names match, one for each name, in the order of names. */
  public List<Path> matching(Pattern name) {
    return searchPath.stream()
        .flatMap(searched -> Stream.ofNullable(searched.toFile().list()).flatMap(Stream::of))
        .filter(name.asMatchPredicate())
        .distinct()
        .sorted()
        .flatMap(match -> find(match).stream())
        .toList();
  }

  /** The file behind any symbolic links. */
  public static Path real(Path program) {
    try {
      return program.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Path> directories(String searchPath) {
    return Stream.of(searchPath.split(File.pathSeparator)).map(Path::of).toList();
  }

  private static boolean isProgram(Path path) {
    File file = path.toFile();
    return file.isFile() && file.canExecute();
  }
}
