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

/** Fills a call's scratch directory with a test case, and with what its scripts need besides. */
public final class Workspace {
  /** For a command of our own, which names nothing but its input. */
  public static final Workspace EMPTY =
      new Workspace(null, new Programs(List.of()), false, Map.of(), ScratchFiles.NONE);

  private final @Nullable Path directory;
  private final Programs programs;
  private final boolean runsTestScript;
  private final Map<String, String> variables;
  private final ScratchFiles headers;
  private final Map<Command, ScratchFiles> scanned = new ConcurrentHashMap<>();

  private Workspace(
      @Nullable Path directory,
      Programs programs,
      boolean runsTestScript,
      Map<String, String> variables,
      ScratchFiles headers) {
    this.directory = directory;
    this.programs = programs;
    this.runsTestScript = runsTestScript;
    this.variables = variables;
    this.headers = headers;
  }

  /** For commands whose relative paths start in a directory of the user's. */
  public static Workspace in(Path directory, Programs programs, boolean runsTestScript) {
    return new Workspace(real(directory), programs, runsTestScript, Map.of(), ScratchFiles.NONE);
  }

  private static Path real(Path directory) {
    return Files.isDirectory(directory) ? Programs.real(directory) : directory;
  }

  public Workspace withVariables(Map<String, String> others) {
    return new Workspace(directory, programs, runsTestScript, others, headers);
  }

  /** The same workspace, in which the input has the headers that a source has beside it. */
  public Workspace withHeaders(String source, Path home) {
    DependencyScanner scanner = new DependencyScanner(real(home), programs);
    scanner.addSource(source);
    return new Workspace(directory, programs, runsTestScript, variables, scanner.scratchFiles());
  }

  public ScratchFiles filesFor(Command command) {
    return directory == null
        ? ScratchFiles.NONE
        : scanned.computeIfAbsent(
            command,
            key -> {
              DependencyScanner scanner = new DependencyScanner(directory, programs);
              key.stages().forEach(stage -> scanner.add(stage, runsTestScript));
              return scanner.scratchFiles();
            });
  }

  Map<String, String> variables() {
    return variables;
  }

  /** Fills a call's empty directory, and gives the working directory in it. */
  public Path fill(Path scratch, TestCase testCase) throws IOException {
    ScratchFiles files = filesFor(testCase.command());
    Path working = scratch;
    int names = files.directory().getNameCount();
    for (int level = Math.max(files.depth(), headers.depth()); level > 0; level--) {
      working =
          working.resolve(
              level > names ? "_" : files.directory().getName(names - level).toString());
    }
    TestFile input = testCase.input();
    Files.write(Files.createDirectories(working).resolve(input.name()), input.bytes());
    files.copyTo(working, testCase);
    headers.copyTo(working, testCase);
    return working;
  }

  /** What stands for {@code @@}. A script may change its directory before it reads the file. */
  String pathOf(TestFile input, Path working) {
    return runsTestScript ? working.resolve(input.name()).toString() : input.name();
  }

  /** What to start for a stage. A script runs from its copy, since it may write beside itself. */
  Path programOf(Stage stage, Command command, Path working, Programs installed) {
    return filesFor(command)
        .scriptIn(working, stage.program())
        .orElseGet(() -> installed.locate(stage, requireNonNullElse(directory, working)));
  }
}
