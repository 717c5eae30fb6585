package reduce.oracles.source;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.TestRunner;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * Adds to a compiler's flags what the reduction of source needs: the headers beside the original,
 * and clang's warnings of nonsense, which then cost no run of their own.
 *
 * @param home the directory of the original
 */
public record SourceFlags(Path home, Toolbox toolbox) implements UnaryOperator<Command> {
  /** A runner that adds the flags. For a compiler inside a script, the headers come along too. */
  public static TestRunner equip(TestRunner runner, String source, Path home) {
    String inherited = runner.host().environment().get("CPATH");
    String path = home + (inherited == null ? "" : File.pathSeparator + inherited);
    return new TestRunner(
        runner.host(),
        runner.workspace().withVariables(Map.of("CPATH", path)).withHeaders(source, home),
        new SourceFlags(home, runner.host().toolbox()),
        runner.counter());
  }

  @Override
  public Command apply(Command command) {
    int index = command.reader().orElse(0);
    Stage reader = command.stages().get(index);
    if (!toolbox.toolOf(reader.program()).compilesSource()) {
      return command;
    }
    // First, as the directory of the including file is searched first.
    List<String> words = new ArrayList<>(reader.words());
    words.add(words.contains("-cc1") ? words.indexOf("-cc1") + 1 : 1, "-I" + home.toAbsolutePath());
    if (FrontEnd.isDriver(reader, toolbox)) {
      words.remove("-w");
      words.add("-fno-crash-diagnostics");
      words.addAll(ClangFaults.WARNING_FLAGS);
      // The one that is off by default must not turn into an error under the user's -Werror.
      words.add("-Wno-error=uninitialized");
    }
    return command.with(index, reader.withWords(words));
  }
}
