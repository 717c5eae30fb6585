package reduce.oracles.source;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.oracles.host.Host;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * Adds to a compiler's flags what the reduction of source needs: the headers beside the original,
 * and clang's warnings of nonsense, which then cost no run of their own.
 *
 * @param home the directory of the original
 */
public record SourceFlags(Path home, Host host) implements UnaryOperator<TestCase> {
  /** A runner that adds the flags. For a compiler inside a script, the headers come along too. */
  public static TestRunner equip(TestRunner runner, String source, Path home) {
    return new TestRunner(
        runner.host(),
        runner.workspace().withHeaders(source, home),
        new SourceFlags(home, runner.host()),
        runner.counter());
  }

  @Override
  public TestCase apply(TestCase testCase) {
    Command command =
        testCase.hasItsHeaders()
            ? testCase.command()
            : testCase.command().mapStages(this::withCpath);
    int index = command.reader().orElse(0);
    Stage reader = command.stages().get(index);
    if (!host.toolOf(reader).compilesSource()) {
      return testCase.with(command);
    }
    List<String> words = new ArrayList<>(reader.words());
    if (!testCase.hasItsHeaders()) {
      // First, as the directory of the including file is searched first.
      words.add(
          words.contains("-cc1") ? words.indexOf("-cc1") + 1 : 1, "-I" + home.toAbsolutePath());
    }
    if (FrontEnd.isDriver(reader, host.toolbox())) {
      words.remove("-w");
      words.add("-fno-crash-diagnostics");
      words.addAll(ClangFaults.WARNING_FLAGS);
      // The one that is off by default must not turn into an error under the user's -Werror.
      words.add("-Wno-error=uninitialized");
    }
    return testCase.with(command.with(index, reader.withWords(words)));
  }

  private Stage withCpath(Stage stage) {
    String inherited = host.environment().get("CPATH");
    String setting = "CPATH=" + home + (inherited == null ? "" : File.pathSeparator + inherited);
    return stage.withEnvironment(
        Stream.concat(Stream.of(setting), stage.environment().stream()).toList());
  }
}
