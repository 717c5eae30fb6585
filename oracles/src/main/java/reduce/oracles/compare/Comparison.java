package reduce.oracles.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.engine.SyntaxException;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.LaunchComment;
import reduce.oracles.device.Device;
import reduce.oracles.device.Devices;
import reduce.oracles.device.Dispatch;
import reduce.oracles.device.Outcome;
import reduce.oracles.device.Program;
import reduce.oracles.host.Builds;
import reduce.oracles.process.BuiltIn.Ending;
import reduce.oracles.process.Limits;
import reduce.oracles.reference.Kernel;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.Precision;
import reduce.oracles.reference.Reference;
import reduce.oracles.reference.ReferenceTools;

/**
 * Decides whether a kernel gives a wrong result. A difference from the reference is that only if
 * nothing else explains it, and if a second implementation agrees with the reference. A candidate
 * of a search is spared the dearest of those checks, since its result gets them all.
 */
final class Comparison {
  private static final int MOST_ITERATIONS = 1 << 22;

  /** llvmpipe leaves every loop once a work-item has run 65,535 iterations. */
  private static final int MOST_ITERATIONS_ON_LLVMPIPE = 1 << 15;

  private static final int PAIRS_OF_ROUNDED_RUNS = 3;

  /** A device that takes so much longer than the interpreter does not finish. */
  private static final Duration TIME_FOR_A_DEVICE = Duration.ofSeconds(30);

  private static final Pattern UNSUPPORTED =
      Pattern.compile(" @(?:_Z\\d+)?(printf|ilogb|remquo|lgamma_r|(?:read|write)_image)");

  private final StageFiles files;
  private final Devices devices;
  private final Builds builds;
  private final Launch launch;
  private final Reference.Module module;
  private final Kernel kernel;
  private final OptionalInt candidatesLimit;
  private Duration timeOfReference = Duration.ZERO;

  private Comparison(
      StageFiles files,
      Devices devices,
      Builds builds,
      Launch launch,
      Reference.Module module,
      OptionalInt candidatesLimit)
      throws NoComparison {
    this.files = files;
    this.devices = devices;
    this.builds = builds;
    this.launch = launch;
    this.module = module;
    this.kernel = Kernel.launchedBy(launch, module.ir());
    this.candidatesLimit = candidatesLimit;
  }

  static Comparison of(StageFiles files, Devices devices, Builds builds)
      throws IOException, NoComparison, InterruptedException {
    String text = files.text();
    try {
      Launch launch =
          LaunchComment.launchOf(text)
              .orElseThrow(() -> NoComparison.because("there is no launch"));
      return new Comparison(
          files, devices, builds, launch, files.compiled(Long.SIZE), LaunchComment.limitOf(text));
    } catch (SyntaxException e) {
      throw NoComparison.because("the launch cannot be read at " + e.getMessage());
    }
  }

  Ending run() throws IOException, NoComparison, InterruptedException {
    Expectation exact = Expectation.of(kernel, launch, checkedRun());
    Suspect suspect = Suspect.of(files, devices, builds);
    Outcome outcome = runOn(suspect.device(), suspect.program());
    if (outcome instanceof Outcome.Refused refused) {
      throw NoComparison.because(
          suspect.device().describe() + " does not run the kernel: " + refused.message().strip());
    }
    if (!(outcome instanceof Outcome.Done done)) {
      return DeviceStages.endingOf(outcome);
    }
    List<byte[]> actual = done.arguments();
    Precision precision =
        Precision.of(files.stage().options(), suspect.device().api() == Device.Api.VULKAN);
    boolean isExact = exact.wrongIn(actual).isEmpty();
    Expectation expected = isExact ? exact : withRounding(exact, precision);
    if (expected.wrongIn(actual).isEmpty()) {
      return DeviceStages.exit(
          0, ComparisonText.ofAgreement(suspect.device(), isExact, module.warnings()));
    }
    requireOneRightResult(exact, suspect);
    List<Device> right = new ArrayList<>();
    if (candidatesLimit.isEmpty()) {
      right.addAll(secondOpinions(expected, suspect, actual));
      new WrongResult(files, suspect, launch, dispatch(), expected, actual).writeFiles();
    }
    return DeviceStages.exit(
        DeviceStages.WRONG,
        ComparisonText.ofWrongResult(expected, actual, suspect.device(), right, module.warnings()));
  }

  private List<byte[]> checkedRun() throws IOException, NoComparison, InterruptedException {
    String unsupported =
        UNSUPPORTED
            .matcher(module.ir())
            .results()
            .map(call -> call.group(1))
            .findFirst()
            .orElse("");
    if (!unsupported.isEmpty()) {
      throw NoComparison.because("kernels that call " + unsupported + " are not supported");
    }
    long started = System.nanoTime();
    try {
      List<byte[]> values = reference(MOST_ITERATIONS).checked(module);
      timeOfReference = Duration.ofNanos(System.nanoTime() - started);
      return values;
    } catch (NoComparison why) {
      throw LaunchComment.isMadeUp(files.text()) ? why.onMadeUpLaunch() : why;
    }
  }

  private Expectation withRounding(Expectation exact, Precision precision)
      throws IOException, NoComparison, InterruptedException {
    if (!module.computesWithFloats()) {
      return exact;
    }
    int pairs = candidatesLimit.isPresent() ? 1 : PAIRS_OF_ROUNDED_RUNS;
    try {
      return exact.widenedBy(reference(MOST_ITERATIONS).rounded(module, precision, pairs));
    } catch (NoComparison why) {
      throw why.when("floats are rounded in another way");
    }
  }

  /** The specification leaves these things open, so the kernel must not depend on them. */
  private void requireOneRightResult(Expectation exact, Suspect suspect)
      throws IOException, NoComparison, InterruptedException {
    Reference reference = reference(MOST_ITERATIONS);
    if (module.hasAtomics() && launch.workItems() > 1) {
      requireSame(exact, "the work-items run in another order", () -> reference.reversed(module));
    }
    if (candidatesLimit.isPresent()) {
      return;
    }
    if (suspect.addressBits() != Long.SIZE) {
      requireSame(
          exact,
          "size_t has 32 bits, as it has in the code that is run",
          () -> reference.unchecked(files.compiled(Integer.SIZE)));
    }
    if (suspect.device().name().contains("llvmpipe") && module.ir().contains(" br ")) {
      requireSame(
          exact,
          "long loops are cut short, as llvmpipe does",
          () -> reference(MOST_ITERATIONS_ON_LLVMPIPE).unchecked(module));
    }
  }

  private static void requireSame(Expectation exact, String circumstance, OtherRun other)
      throws IOException, NoComparison, InterruptedException {
    try {
      if (!exact.wrongIn(other.values()).isEmpty()) {
        throw NoComparison.because("the reference gives another result");
      }
    } catch (NoComparison why) {
      throw why.when(circumstance);
    }
  }

  /** The devices whose drivers compile the source to code that agrees with the reference. */
  private List<Device> secondOpinions(Expectation expected, Suspect suspect, List<byte[]> actual)
      throws IOException, NoComparison, InterruptedException {
    Program given = files.expanded();
    List<String> options = ReferenceTools.languageOptions(given.options());
    boolean isDrivers = suspect.program().form() == Program.Form.SOURCE;
    List<Device> right = new ArrayList<>();
    for (Device device : devices.list(Device.Api.OPENCL)) {
      boolean isSuspect = isDrivers && device.platform().equals(suspect.device().platform());
      Program source = new Program(given.form(), given.code(), options);
      if (!isSuspect && runOn(device, source) instanceof Outcome.Done done) {
        if (expected.wrongIn(done.arguments()).isEmpty()) {
          right.add(device);
        } else if (device.name().equals(suspect.device().name())
            && Expectation.of(kernel, launch, actual).wrongIn(done.arguments()).isEmpty()) {
          throw NoComparison.because(
              "%s gives the same values from the source, so the command is not their cause. To reduce that, give --device %s and no command"
                  .formatted(device.describe(), device.driver()));
        }
      }
    }
    if (right.isEmpty() && isDrivers) {
      List<String> unoptimised = new ArrayList<>(options);
      unoptimised.add("-cl-opt-disable");
      Program plain = new Program(given.form(), given.code(), unoptimised);
      if (runOn(suspect.device(), plain) instanceof Outcome.Done done
          && expected.wrongIn(done.arguments()).isEmpty()) {
        right.add(suspect.device());
      }
    }
    if (right.isEmpty()) {
      throw NoComparison.because(
          "the result differs from Oclgrind's, but no OpenCL driver here agrees with Oclgrind, which has bugs too. reduce doctor lists the drivers\n"
              + ComparisonText.table(expected.wrongIn(actual), actual).stripTrailing());
    }
    return right;
  }

  private Reference reference(int iterations) {
    return new Reference(
        files.tools().get(),
        files.directory(),
        launch,
        Math.min(iterations, candidatesLimit.orElse(iterations)));
  }

  private Outcome runOn(Device device, Program program) throws InterruptedException {
    Limits left = files.directory().limits();
    Duration time = Collections.min(List.of(left.time(), TIME_FOR_A_DEVICE.plus(timeOfReference)));
    return devices.run(device, program, dispatch(), left.withTime(time));
  }

  private Dispatch dispatch() {
    List<Dispatch.Argument> arguments =
        IntStream.range(0, launch.arguments().size())
            .mapToObj(
                at ->
                    new Dispatch.Argument(
                        switch (kernel.parameters().get(at).space()) {
                          case PRIVATE -> Dispatch.Kind.VALUE;
                          case LOCAL -> Dispatch.Kind.LOCAL;
                          case GLOBAL, CONSTANT -> Dispatch.Kind.BUFFER;
                        },
                        launch.arguments().get(at).bytes()))
            .toList();
    return new Dispatch(launch.kernel(), launch.global(), launch.local(), arguments);
  }

  @FunctionalInterface
  private interface OtherRun {
    List<byte[]> values() throws IOException, NoComparison, InterruptedException;
  }
}
