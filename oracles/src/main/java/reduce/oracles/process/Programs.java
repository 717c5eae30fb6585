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
import reduce.oracles.Refusal;
import reduce.shell.Stage;

/**
 * Finds programs as the shell does.
 *
 * @param searchPath the folders of {@code PATH}
 */
public record Programs(List<Path> searchPath) {
  /** The programs on an environment's {@code PATH}. */
  public static Programs of(Map<String, String> environment) {
    return new Programs(folders(environment.getOrDefault("PATH", "")));
  }

  /** A program on {@code PATH}. */
  public Optional<Path> find(String name) {
    return findIn(searchPath, name);
  }

  /**
   * The program of a stage.
   *
   * @param directory where a relative path starts
   * @throws Refusal if there is no such program
   */
  public Path locate(Stage stage, Path directory) {
    String program = stage.program();
    if (program.contains("/")) {
      Path path = directory.resolve(program).toAbsolutePath();
      if (!isProgram(path)) {
        throw Refusal.missingTool(
            program
                + (Files.exists(path) ? " is not executable; try chmod +x" : " does not exist"));
      }
      return path;
    }
    List<Path> folders =
        stage.environment().stream()
            .filter(setting -> setting.startsWith("PATH="))
            .map(setting -> folders(setting.substring("PATH=".length())))
            .findAny()
            .orElse(searchPath);
    return findIn(folders, program)
        .orElseThrow(
            () ->
                Refusal.missingTool(
                    program + " is not on PATH; install it, or give its path in the command"));
  }

  /** The first of the folders' programs that has this name. */
  public static Optional<Path> findIn(List<Path> folders, String name) {
    for (Path folder : folders) {
      if (isProgram(folder.resolve(name))) {
        return Optional.of(folder.resolve(name).toAbsolutePath());
      }
    }
    return Optional.empty();
  }

  /** The programs on {@code PATH} whose names match, one for each name, in the order of names. */
  public List<Path> matching(Pattern name) {
    return searchPath.stream()
        .flatMap(folder -> Stream.ofNullable(folder.toFile().list()).flatMap(Stream::of))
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

  private static List<Path> folders(String searchPath) {
    return Stream.of(searchPath.split(File.pathSeparator)).map(Path::of).toList();
  }

  private static boolean isProgram(Path path) {
    File file = path.toFile();
    return file.isFile() && file.canExecute();
  }
}
