package reduce.oracles.compare;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import reduce.oracles.UserError;
import reduce.oracles.device.Device;
import reduce.oracles.device.Devices;
import reduce.oracles.device.Program;
import reduce.oracles.host.Builds;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.Run;
import reduce.oracles.reference.NoComparison;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * The code that may give a wrong result, and the device that runs it.
 *
 * @param addressBits the width of its {@code size_t}
 */
public record Suspect(Device device, Program program, int addressBits) {
  static Suspect of(StageFiles files, Devices devices, Builds builds)
      throws IOException, NoComparison, InterruptedException {
    DeviceStage stage = files.stage();
    if (stage.module().isEmpty()) {
      Device device = deviceFor(Device.Api.OPENCL, stage.device(), devices);
      return new Suspect(device, files.expanded(), device.addressBits());
    }
    String file = stage.module().get();
    byte[] module = files.read(file);
    ModuleFormat format =
        ModuleFormat.of(module)
            .orElseThrow(() -> NoComparison.because(file + " is neither SPIR-V nor SPIR bitcode"));
    Device device = deviceFor(format.api(), stage.device(), devices);
    int bits = format.addressBits() == 0 ? device.addressBits() : format.addressBits();
    if (device.api() == Device.Api.OPENCL && bits != device.addressBits()) {
      throw NoComparison.because(
          "%s has %d-bit addresses, and the device %d".formatted(file, bits, device.addressBits()));
    }
    if (format.form() == Program.Form.SPIRV) {
      validate(file, format, files, builds);
    }
    return new Suspect(device, new Program(format.form(), module, List.of()), bits);
  }

  /** Invalid SPIR-V is another kind of bug, and may do anything. */
  private static void validate(String file, ModuleFormat format, StageFiles files, Builds builds)
      throws IOException, NoComparison, InterruptedException {
    if (builds.programs().find("spirv-val").isEmpty()) {
      throw UserError.missingTool(
          "SPIR-V runs only once spirv-val has accepted it; on Debian: sudo apt-get install spirv-tools");
    }
    Stage validator = Stage.of(List.of("spirv-val", file)).plus(format.validatorFlags());
    Run run = files.run(new Command(List.of(validator)));
    if (!run.succeeded()) {
      throw NoComparison.because(
          "%s is invalid, which is a bug that the command shows with `&& %s` at its end\n%s"
              .formatted(file, validator.render("spirv-val"), run.output().strip()));
    }
  }

  /**
   * The first device that a name fits.
   *
   * @throws UserError if there is none
   */
  public static Device deviceFor(Device.Api api, String name, Devices devices)
      throws InterruptedException {
    List<Device> all = devices.list(api);
    Optional<Device> named =
        all.stream()
            .filter(device -> name.equals(DeviceStage.ANY_DEVICE) || device.isNamedBy(name))
            .findFirst();
    String kind = api.title();
    return named.orElseThrow(
        () ->
            UserError.missingTool(
                all.isEmpty()
                    ? "there is no " + kind + " device; reduce doctor says how to install one"
                    : all.stream()
                        .map(Device::describe)
                        .collect(
                            joining(
                                "\n  ",
                                "no %s device has `%s` in its name. These are here:\n  "
                                    .formatted(kind, name),
                                ""))));
  }
}
