package reduce.workflow.kinds;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.process.ScratchFiles;
import reduce.oracles.process.TestFile;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.workflow.files.FileNames;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.privacy.ResponseFiles;

/** Finds the user's files that a command names besides its input. They belong to the test case. */
public record NamedFiles(TestSetup setup) {
  private static final long LARGEST_FILE = 10 << 20;

  /** A word with no dot and no slash is a file only where an interpreter takes it. */
  private static final Pattern INTERPRETED =
      Pattern.compile("(?<![\\w.-])(?:(?:ba|da|z)?sh|python[\\d.]*|perl) +(?:-\\w+ +)*([\\w./-]+)");

  public List<TestFile> in(Command given) {
    Command command = ResponseFiles.spelledOut(given, setup.host());
    List<String> outputs = implicitOutputs(command);
    return Stream.of(
            command.mentions().map(Mention::path).filter(path -> path.matches("(?s).*[./].*")),
            INTERPRETED.matcher(command.toString()).results().map(script -> script.group(1)),
            Stream.of(command.stages().get(0).program()).filter(script -> setup.spec().isScript()))
        .flatMap(paths -> paths)
        .distinct()
        .filter(path -> !outputs.contains(path) && !Privacy.isOnEveryMachine(path))
        .flatMap(path -> read(path).stream())
        .toList();
  }

  /** Whether a command runs one of its files as a script. Its mode alone does not tell. */
  public boolean isScript(TestFile file, Command command) {
    Path path = setup.host().directory().resolve(file.name());
    return (Files.isExecutable(path) && ScratchFiles.isScript(path))
        || file.name().equals(command.stages().get(0).program())
        || INTERPRETED
            .matcher(command.toString())
            .results()
            .anyMatch(script -> script.group(1).equals(file.name()));
  }

  /** The files that a tool names after the input, and that a later stage reads. */
  public List<String> implicitOutputs(Command command) {
    return command.namedAfter(FileNames.stem(setup.input().plainName())).stream()
        .map(Mention::path)
        .filter(path -> !path.contains("/"))
        .toList();
  }

  /** A file under its path from the working directory, unless it is too large to hold. */
  public Optional<TestFile> read(String path) {
    File file = setup.host().directory().resolve(path).toFile();
    try {
      return file.isFile() && file.canRead() && file.length() <= LARGEST_FILE
          ? Optional.of(new TestFile(path, Files.readAllBytes(file.toPath())))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
