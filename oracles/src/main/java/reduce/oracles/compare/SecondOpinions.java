package reduce.oracles.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.device.Device;
import reduce.oracles.device.Outcome;
import reduce.oracles.device.Program;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.ReferenceTools;

/** Has the OpenCL drivers compile the source, since the reference has bugs too. */
record SecondOpinions(WrongResult wrong) {
  /**
   * The devices that agree with the reference. If the suspect is the only driver, it may be one of
   * them when it does not optimise.
   *
   * @throws NoComparison if there is none, or if the suspect's device is wrong without the command
   */
  List<Device> thatAgree() throws IOException, NoComparison, InterruptedException {
    Experiment experiment = wrong.experiment();
    Program source = experiment.files().expanded();
    Device suspect = wrong.suspect().device();
    boolean isDriverSuspect = wrong.suspect().program().form() == Program.Form.SOURCE;
    List<Device> right = new ArrayList<>();
    Optional<Device> equallyWrong = Optional.empty();
    for (Device device : experiment.devices().list(Device.Api.OPENCL)) {
      Optional<List<byte[]>> values =
          isDriverSuspect && device.platform().equals(suspect.platform())
              ? Optional.empty()
              : valuesOn(device, source);
      if (values.filter(this::areRight).isPresent()) {
        right.add(device);
      } else if (values.filter(this::areTheSuspects).isPresent()
          && device.name().equals(suspect.name())) {
        equallyWrong = Optional.of(device);
      }
    }
    if (right.isEmpty()
        && isDriverSuspect
        && valuesOn(suspect, source, "-cl-opt-disable").filter(this::areRight).isPresent()) {
      right.add(suspect);
    }
    if (right.isEmpty()) {
      throw NoComparison.because(
          "the result differs from Oclgrind's, but no OpenCL driver here agrees with Oclgrind, which has bugs too\n"
              + ComparisonText.table(wrong).stripTrailing());
    } else if (equallyWrong.isPresent()) {
      throw NoComparison.because(
          "%s gives the same wrong values from the source, so the command is not their cause. To reduce that, give --device %s and no command"
              .formatted(equallyWrong.get().describe(), equallyWrong.get().driver()));
    }
    return right;
  }

  private Optional<List<byte[]>> valuesOn(Device device, Program source, String... more)
      throws InterruptedException {
    List<String> options =
        Stream.concat(ReferenceTools.languageOptions(source.options()).stream(), Stream.of(more))
            .toList();
    Outcome outcome =
        wrong.experiment().runOn(device, new Program(source.form(), source.code(), options));
    return outcome instanceof Outcome.Done done ? Optional.of(done.arguments()) : Optional.empty();
  }

  private boolean areRight(List<byte[]> values) {
    return wrong.expected().wrongIn(values).isEmpty();
  }

  private boolean areTheSuspects(List<byte[]> values) {
    return wrong.experiment().exactly(wrong.actual()).wrongIn(values).isEmpty();
  }
}
