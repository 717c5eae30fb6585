package reduce.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import reduce.oracles.compare.DeviceStages;
import reduce.oracles.device.Devices;
import reduce.oracles.host.Builds;
import reduce.oracles.host.Host;
import reduce.oracles.host.Pool;
import reduce.oracles.host.Toolbox;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.tools.PlugIns;

/** Hosts for tests that run the workflow in their own process. */
public final class Hosts {
  private Hosts() {}

  /** This machine, seen from a directory. */
  public static Host real(Path directory) {
    return Host.local(directory, System.getenv(), PlugIns::all, DeviceStages::new);
  }

  /**
   * A host with no plug-in and only these directories on its PATH, whose every call a runner
   * answers.
   */
  public static Host fake(Path directory, Runner runner, Path... searchPath) {
    Builds none = new Builds(new Programs(List.of(searchPath)), runner);
    Scratch scratch = Scratch.open(System.getenv());
    return new Host(
        directory,
        Map.of(),
        scratch,
        runner,
        new Toolbox(List.of(), none),
        new Devices(scratch, Map.of()),
        new Pool(1));
  }
}
