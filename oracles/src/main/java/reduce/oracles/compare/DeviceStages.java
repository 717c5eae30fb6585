package reduce.oracles.compare;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.oracles.device.Device;
import reduce.oracles.device.Devices;
import reduce.oracles.device.Outcome;
import reduce.oracles.host.Builds;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.BuiltIn;
import reduce.oracles.process.CallDirectory;
import reduce.oracles.process.Run;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.ReferenceTools;
import reduce.shell.Command;

/** Serves {@code reduce compare} and {@code reduce compile} with drivers that are kept running. */
public final class DeviceStages implements BuiltIn {
  /** The status of a stage whose kernel has given a wrong result. */
  public static final int WRONG = 1;

  /** The status of one that can say nothing of the compiler. */
  public static final int UNDECIDED = 2;

  private final Builds builds;
  private final Devices devices;
  private volatile @Nullable ReferenceTools tools;

  public DeviceStages(Builds builds, Devices devices) {
    this.builds = builds;
    this.devices = devices;
  }

  @Override
  public Optional<Ending> serve(Command command, CallDirectory directory)
      throws IOException, InterruptedException {
    Command whole = DeviceStage.withCompilersOptions(command);
    DeviceStage stage = DeviceStage.endOf(whole).orElse(null);
    if (stage == null) {
      return Optional.empty();
    }
    StageFiles files = new StageFiles(whole, stage, directory, this::tools);
    try {
      if (stage.compares()) {
        return Optional.of(new Comparison(Experiment.of(files, devices), builds).run());
      }
      Device device = Suspect.deviceFor(Device.Api.OPENCL, stage.device(), devices);
      return Optional.of(endingOf(devices.build(device, files.asGiven(), directory.limits())));
    } catch (NoComparison why) {
      return Optional.of(exit(UNDECIDED, why.getMessage() + "\n"));
    }
  }

  /** A driver's own failure is passed on as any tool's would be. */
  static Ending endingOf(Outcome outcome) {
    if (outcome instanceof Outcome.Crashed crashed) {
      return exit(crashed.status(), crashed.output());
    } else if (outcome instanceof Outcome.Refused refused) {
      return exit(UNDECIDED, refused.message().stripTrailing() + "\n");
    }
    return outcome instanceof Outcome.Done
        ? exit(0, "")
        : new Ending(Run.Termination.OUT_OF_TIME, UNDECIDED, "the device does not finish\n");
  }

  static Ending exit(int status, String output) {
    return new Ending(Run.Termination.EXITED, status, output);
  }

  private ReferenceTools tools() {
    ReferenceTools found = tools;
    if (found == null) {
      found = ReferenceTools.in(builds);
      tools = found;
    }
    return found;
  }
}
