package reduce.workflow.doctor;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import reduce.oracles.UserError;
import reduce.oracles.device.Device;
import reduce.oracles.host.Builds;
import reduce.oracles.host.Host;
import reduce.oracles.host.Toolbox;
import reduce.oracles.llvm.LlvmFinder;
import reduce.oracles.reference.ReferenceTools;
import reduce.oracles.spi.Tool;
import reduce.workflow.files.FileNames;

/**
 * What a machine has and lacks.
 *
 * @param install the line that installs what Debian has of the missing; empty if there is none
 */
public record InstalledTools(
    List<Found> tools, List<Device> devices, List<Missing> missing, String install) {
  /** One build of a tool. What it lacks is empty. */
  public record Found(String program, String path, String version, String assembler) {}

  /**
   * Something that reduce would use.
   *
   * @param debianPackage empty if Debian has none
   */
  public record Missing(String what, String remedy, String debianPackage) {}

  public static InstalledTools of(Host host) throws InterruptedException {
    Toolbox toolbox = host.toolbox();
    Builds builds = toolbox.builds();
    LlvmFinder finder = new LlvmFinder(builds);
    List<Found> tools = new ArrayList<>();
    List<Missing> missing = new ArrayList<>();
    toolbox.installed().forEach(builds::askVersion);
    for (Path build : toolbox.installed()) {
      Optional<Path> assembler = finder.assemblerFor(build);
      String program = FileNames.name(build);
      tools.add(
          new Found(
              program,
              build.toString(),
              builds.versionOf(build).orElse(""),
              assembler.map(Path::toString).orElse("")));
      OptionalInt llvm = builds.llvmOf(build);
      if (assembler.isEmpty() && llvm.isPresent()) {
        missing.add(
            new Missing(
                "llvm-as " + llvm.getAsInt() + ", for " + program,
                "Install it, or name its directory with --llvm-bin.",
                "llvm-" + llvm.getAsInt()));
      }
    }
    for (Tool tool : toolbox.plugIns()) {
      boolean isVendors = tool.isValidator() && tool.debianPackage().isEmpty();
      if (builds.of(tool.name()).isEmpty() && !isVendors) {
        String debianPackage = tool.debianPackage().orElse("");
        String remedy =
            debianPackage.isEmpty()
                ? "Debian has no package: put your own build on PATH."
                : "It is needed only for its own failures.";
        missing.add(new Missing(tool.name(), remedy, debianPackage));
      }
    }
    if (finder.from(0).isEmpty()) {
      missing.add(new Missing("llvm-as", "It reads bitcode, and verifies candidates.", "llvm-15"));
    }
    if (builds.programs().find("gdb").isEmpty()) {
      missing.add(new Missing("gdb", "It tells apart the crashes that print no stack.", "gdb"));
    }
    List<Device> devices =
        host.pool().map(List.of(Device.Api.values()), host.devices()::list).stream()
            .flatMap(List::stream)
            .toList();
    missing.addAll(missingForWrongResults(builds, devices));
    String packages =
        missing.stream()
            .map(Missing::debianPackage)
            .filter(name -> !name.isEmpty())
            .distinct()
            .collect(joining(" "));
    return new InstalledTools(
        tools, devices, missing, packages.isEmpty() ? "" : "sudo apt-get install " + packages);
  }

  private static List<Missing> missingForWrongResults(Builds builds, List<Device> devices) {
    List<Missing> missing = new ArrayList<>();
    try {
      ReferenceTools.in(builds);
    } catch (UserError error) {
      missing.add(
          new Missing(
              "Oclgrind, with the clang and llvm-as of its LLVM",
              "It is the reference for wrong results.",
              "oclgrind clang-14 llvm-14"));
    }
    long drivers =
        devices.stream()
            .filter(device -> device.api() == Device.Api.OPENCL)
            .map(Device::platform)
            .distinct()
            .count();
    if (drivers < 2) {
      missing.add(
          new Missing(
              drivers == 0 ? "an OpenCL driver" : "a second OpenCL driver",
              "A wrong result is reported only if another driver agrees with the reference.",
              "ocl-icd-libopencl1 pocl-opencl-icd mesa-opencl-icd"));
    }
    if (devices.stream().noneMatch(device -> device.api() == Device.Api.VULKAN)) {
      missing.add(
          new Missing(
              "a device of Vulkan 1.2 or later",
              "It runs the output of clspv.",
              "libvulkan1 mesa-vulkan-drivers"));
    }
    return missing;
  }
}
