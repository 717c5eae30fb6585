package reduce.oracles.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.opencl.launch.LaunchComment;
import reduce.oracles.device.Device;
import reduce.oracles.device.Outcome;
import reduce.oracles.host.Builds;
import reduce.oracles.process.BuiltIn.Ending;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.Precision;
import reduce.oracles.reference.Reference;

/**
 * Decides whether a kernel gives a wrong result. A difference from the reference is that only if
 * nothing else explains it, and if a second implementation agrees with the reference.
 */
record Comparison(Experiment experiment, Builds builds) {
  /** Besides images and printing, these leave a part of their result to the implementation. */
  private static final Pattern UNSUPPORTED =
      Pattern.compile(
          "(?m)^declare .* @(?:_Z\\d+)?(printf|frexp|ilogb|remquo|lgamma_r|(?:read|write)_image)");

  Ending run() throws IOException, NoComparison, InterruptedException {
    Reference.Checked reference = checkedRun();
    Expectation exact = experiment.exactly(reference.values());
    Suspect suspect = Suspect.of(experiment.files(), experiment.devices(), builds);
    Outcome outcome = experiment.runOn(suspect.device(), suspect.program());
    if (outcome instanceof Outcome.Refused refused) {
      throw NoComparison.because(
          suspect.device().describe() + " does not run the kernel: " + refused.message().strip());
    }
    if (!(outcome instanceof Outcome.Done done)) {
      return DeviceStages.endingOf(outcome);
    }
    List<byte[]> actual = done.arguments();
    List<String> warnings = new ArrayList<>();
    experiment.module().warnings().forEach(flag -> warnings.add("clang has a warning, -W" + flag));
    if (reference.copiesUninitialised()) {
      warnings.add("a struct is copied with bytes that are not initialised, and are not compared");
    }
    Precision precision =
        Precision.of(
            experiment.files().stage().options(), suspect.device().api() == Device.Api.VULKAN);
    boolean isExact = exact.wrongIn(actual).isEmpty();
    Expectation expected = isExact ? exact : new Tolerances(experiment, precision).addedTo(exact);
    if (expected.wrongIn(actual).isEmpty()) {
      return DeviceStages.exit(0, ComparisonText.ofAgreement(suspect.device(), isExact, warnings));
    }
    WrongResult wrong = new WrongResult(experiment, suspect, expected, actual);
    new OtherExplanations(wrong).ruleOut();
    List<Device> right = List.of();
    if (!experiment.isCandidate()) {
      right = new SecondOpinions(wrong).thatAgree();
      wrong.writeFiles();
    }
    return DeviceStages.exit(DeviceStages.WRONG, ComparisonText.of(wrong, right, warnings));
  }

  private Reference.Checked checkedRun() throws IOException, NoComparison, InterruptedException {
    Optional<String> unsupported =
        UNSUPPORTED
            .matcher(experiment.module().ir())
            .results()
            .map(call -> call.group(1))
            .findAny();
    if (unsupported.isPresent()) {
      throw NoComparison.because("kernels that call " + unsupported.get() + " are not supported");
    } else if (experiment.module().computesWith("half")) {
      throw NoComparison.because("arithmetic on half is not supported");
    }
    try {
      return experiment.reference().checked(experiment.module());
    } catch (NoComparison why) {
      throw LaunchComment.isMadeUp(experiment.files().text()) ? why.onMadeUpLaunch() : why;
    }
  }
}
