package reduce.oracles.process;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * What a call's scratch directory holds: the input, and copies of the user's files that it needs.
 */
public final class Workspace {
  private final @Nullable Path directory;
  private final Programs programs;
  private final String inputName;
  private final boolean runsTestScript;
  private final Map<String, String> settings;
  private final ScratchFiles headers;
  private final Map<Command, ScratchFiles> loans = new ConcurrentHashMap<>();

  private Workspace(
      @Nullable Path directory,
      Programs programs,
      String inputName,
      boolean runsTestScript,
      Map<String, String> settings,
      ScratchFiles headers) {
    this.directory = directory;
    this.programs = programs;
    this.inputName = inputName;
    this.runsTestScript = runsTestScript;
    this.settings = settings;
    this.headers = headers;
  }

  /** For commands whose relative paths start in a directory of the user's. */
  public static Workspace in(
      Path directory, Programs programs, String inputName, boolean runsTestScript) {
    Path real = Files.isDirectory(directory) ? Programs.real(directory) : directory;
    return new Workspace(real, programs, inputName, runsTestScript, Map.of(), ScratchFiles.NONE);
  }

  /** For a command of our own, which names nothing but its input. */
  public static Workspace plain(String inputName) {
    return new Workspace(
        null, new Programs(List.of()), inputName, false, Map.of(), ScratchFiles.NONE);
  }

  /** The same workspace with other variables for every stage. */
  public Workspace withSettings(Map<String, String> others) {
    return new Workspace(directory, programs, inputName, runsTestScript, others, headers);
  }

  /** The same workspace, in which the input has the headers that a source has beside it. */
  public Workspace withHeaders(String source, Path home) {
    DependencyScanner scanner =
        new DependencyScanner(Files.isDirectory(home) ? Programs.real(home) : home, programs);
    scanner.addSource(source);
    return new Workspace(
        directory, programs, inputName, runsTestScript, settings, scanner.scratchFiles());
  }

  /** The name that the input gets. */
  public String inputName() {
    return inputName;
  }

  /** What a command gets of the user's. */
  public ScratchFiles filesFor(Command command) {
    return directory == null
        ? ScratchFiles.NONE
        : loans.computeIfAbsent(
            command,
            key -> {
              DependencyScanner scanner = new DependencyScanner(directory, programs);
              key.stages().forEach(stage -> scanner.add(stage, runsTestScript));
              return scanner.scratchFiles();
            });
  }

  Map<String, String> settings() {
    return settings;
  }

  /** Fills a call's empty directory, and gives the working directory in it. */
  public Path furnish(Path scratch, Command command, byte[] input) throws IOException {
    ScratchFiles scratchFiles = filesFor(command);
    Path working = scratch;
    int names = scratchFiles.directory().getNameCount();
    for (int level = Math.max(scratchFiles.depth(), headers.depth()); level > 0; level--) {
      working =
          working.resolve(
              level > names ? "_" : scratchFiles.directory().getName(names - level).toString());
    }
    Files.write(Files.createDirectories(working).resolve(inputName), input);
    scratchFiles.deliverTo(working);
    headers.deliverTo(working);
    return working;
  }

  /** What stands for {@code @@}. A script may change its directory before it reads the file. */
  String inputPath(Path working) {
    return runsTestScript ? working.resolve(inputName).toString() : inputName;
  }

  /** What to start for a stage. A script runs from its copy, since it may write beside itself. */
  Path programOf(Stage stage, Command command, Path working, Programs installed) {
    return filesFor(command)
        .scriptIn(working, stage.program())
        .orElseGet(() -> installed.locate(stage, requireNonNullElse(directory, working)));
  }
}
