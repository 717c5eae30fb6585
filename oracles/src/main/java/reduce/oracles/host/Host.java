package reduce.oracles.host;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import reduce.oracles.process.ProcessRunner;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.spi.Tool;
import reduce.shell.Stage;

/**
 * The surroundings of the work. Nothing else asks the process for them.
 *
 * @param directory the absolute working directory, where relative paths start
 */
public record Host(
    Path directory,
    Map<String, String> environment,
    Scratch scratch,
    Runner runner,
    Toolbox toolbox,
    Pool pool)
    implements AutoCloseable {
  /** This machine, with one worker, and with the tools for the builds that it has. */
  public static Host local(
      Path directory, Map<String, String> environment, Function<Builds, List<Tool>> plugIns) {
    Scratch scratch = Scratch.open(environment);
    Runner runner = new ProcessRunner(scratch, environment);
    Builds builds = new Builds(Programs.of(environment), runner);
    return new Host(
        directory.toAbsolutePath(),
        environment,
        scratch,
        runner,
        new Toolbox(plugIns.apply(builds), builds),
        new Pool(1));
  }

  /** The same host, seen from another working directory. */
  public Host in(Path other) {
    return new Host(directory.resolve(other), environment, scratch, runner, toolbox, pool);
  }

  /** The same host, running so many commands at a time and no more. */
  public Host pooled(int jobs) {
    Pool shared = new Pool(jobs);
    return new Host(directory, environment, scratch, shared.admitting(runner), toolbox, shared);
  }

  public Builds builds() {
    return toolbox.builds();
  }

  public Tool toolOf(Stage stage) {
    return toolbox.toolOf(stage.program());
  }

  public Path programOf(Stage stage) {
    return builds().programs().locate(stage, directory);
  }

  @Override
  public void close() {
    scratch.close();
  }
}
