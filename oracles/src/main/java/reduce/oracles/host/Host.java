package reduce.oracles.host;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import reduce.oracles.device.Devices;
import reduce.oracles.process.BuiltIn;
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
    Devices devices,
    Pool pool)
    implements AutoCloseable {
  /** This machine, with one worker, and with the tools for the builds that it has. */
  public static Host local(
      Path directory, Map<String, String> environment, Function<Builds, List<Tool>> plugIns) {
    return local(directory, environment, plugIns, (builds, devices) -> BuiltIn.NONE);
  }

  /** The same, with stages that are served in this process. */
  public static Host local(
      Path directory,
      Map<String, String> environment,
      Function<Builds, List<Tool>> plugIns,
      BiFunction<Builds, Devices, BuiltIn> builtIn) {
    Scratch scratch = Scratch.open(environment);
    Builds builds = new Builds(Programs.of(environment), new ProcessRunner(scratch, environment));
    Devices devices = new Devices(scratch, environment);
    Runner runner = new ProcessRunner(scratch, environment, builtIn.apply(builds, devices));
    return new Host(
        directory.toAbsolutePath(),
        environment,
        scratch,
        runner,
        new Toolbox(plugIns.apply(builds), builds),
        devices,
        new Pool(1));
  }

  /** The same host, seen from another working directory. */
  public Host in(Path other) {
    return new Host(directory.resolve(other), environment, scratch, runner, toolbox, devices, pool);
  }

  /** The same host, running so many commands at a time and no more. */
  public Host pooled(int jobs) {
    Pool shared = new Pool(jobs);
    return new Host(
        directory, environment, scratch, shared.admitting(runner), toolbox, devices, shared);
  }

  public Builds builds() {
    return toolbox.builds();
  }

  public Tool toolOf(Stage stage) {
    return toolbox.toolOf(stage);
  }

  public Path programOf(Stage stage) {
    return builds().programs().locate(stage, directory);
  }

  @Override
  public void close() {
    devices.close();
    scratch.close();
  }
}
