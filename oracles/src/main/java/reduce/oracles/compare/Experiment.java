package reduce.oracles.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import reduce.engine.SyntaxException;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.LaunchComment;
import reduce.oracles.device.Device;
import reduce.oracles.device.Devices;
import reduce.oracles.device.Dispatch;
import reduce.oracles.device.Outcome;
import reduce.oracles.device.Program;
import reduce.oracles.process.Limits;
import reduce.oracles.reference.Kernel;
import reduce.oracles.reference.KernelModule;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.Reference;
import reduce.oracles.reference.Variant;

/**
 * One launch of one kernel, ready to run on the reference or on any device.
 *
 * @param module the source as the reference runs it
 * @param candidatesLimit the most iterations of a work-item, if this is a candidate of a search
 */
record Experiment(
    StageFiles files,
    Devices devices,
    Launch launch,
    KernelModule module,
    Kernel kernel,
    OptionalInt candidatesLimit) {
  private static final int MOST_ITERATIONS = 1 << 22;

  /** The interpreter has finished the launch, so a device that takes longer never will. */
  private static final Duration TIME_FOR_A_DEVICE = Duration.ofSeconds(60);

  static Experiment of(StageFiles files, Devices devices)
      throws IOException, NoComparison, InterruptedException {
    String text = files.text();
    KernelModule module = files.compiled(Variant.PLAIN);
    try {
      Launch launch =
          LaunchComment.launchOf(text)
              .orElseThrow(() -> NoComparison.because("there is no launch"));
      Kernel kernel = Kernel.launchedBy(launch, module.ir());
      return new Experiment(files, devices, launch, module, kernel, LaunchComment.limitOf(text));
    } catch (SyntaxException e) {
      throw NoComparison.because("the launch cannot be read at " + e.getMessage());
    }
  }

  /** A candidate is spared the dearest checks, since the result of the search gets them all. */
  boolean isCandidate() {
    return candidatesLimit.isPresent();
  }

  Reference reference() {
    return reference(candidatesLimit.orElse(MOST_ITERATIONS));
  }

  Reference reference(int iterations) {
    return new Reference(files.tools().get(), files.directory(), launch, iterations);
  }

  /** Just the values that a run has given. */
  Expectation exactly(List<byte[]> values) {
    return Expectation.of(kernel, launch, values);
  }

  Outcome runOn(Device device, Program program) throws InterruptedException {
    Limits left = files.directory().limits();
    Duration time = Collections.min(List.of(left.time(), TIME_FOR_A_DEVICE));
    return devices.run(device, program, dispatch(), left.withTime(time));
  }

  Dispatch dispatch() {
    List<Dispatch.Argument> arguments =
        IntStream.range(0, launch.arguments().size())
            .mapToObj(
                at ->
                    new Dispatch.Argument(
                        kindOf(kernel.parameters().get(at)), launch.arguments().get(at).bytes()))
            .toList();
    return new Dispatch(launch.kernel(), launch.global(), launch.local(), arguments);
  }

  private static Dispatch.Kind kindOf(Kernel.Parameter parameter) {
    return switch (parameter.space()) {
      case PRIVATE -> Dispatch.Kind.VALUE;
      case LOCAL -> Dispatch.Kind.LOCAL;
      case GLOBAL, CONSTANT -> Dispatch.Kind.BUFFER;
    };
  }
}
