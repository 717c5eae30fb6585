package reduce.commands;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;
import reduce.shell.Stage;

/** The options that make a command end on a device. */
final class DeviceOptions {
  @Option(
      names = "--wrong-result",
      description =
          "The failure is a wrong result. The command's last output runs on a device; with no command, the driver compiles.")
  private boolean isWrongResult;

  @Option(
      names = "--launch",
      paramLabel = "FILE",
      description =
          "The kernel's work sizes and arguments, as a simulation file of Oclgrind. Implies --wrong-result. Default: k.sim beside k.cl, or else made up.")
  private @Nullable String launch;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description =
          "A part of the name or version of an OpenCL or Vulkan device, as reduce doctor lists them. Default: the first.")
  private @Nullable String device;

  @Option(
      names = "--build-options",
      paramLabel = "OPTIONS",
      description = "The options for a driver that compiles the source.")
  private String buildOptions = "";

  boolean areGiven() {
    return isWrongResult || launch != null || device != null || hasBuildOptions();
  }

  boolean hasBuildOptions() {
    return !buildOptions.isBlank();
  }

  /** The whole command, given the user's own if there is one. */
  Command ending(@Nullable Command compiler) {
    String name = device == null ? DeviceStage.ANY_DEVICE : device;
    JudgeOptions.refuseIf(name.isBlank() || name.startsWith("-"), "--device needs a name");
    if (compiler != null) {
      return launched(DeviceStage.after(compiler, name));
    }
    List<String> options = DeviceStage.joined(wordsOfBuildOptions());
    JudgeOptions.refuseIf(
        !options.isEmpty() && !options.get(0).startsWith("-"),
        "--build-options must start with an option, such as -DN=4");
    return launched(
        new Command(
            List.of(
                isWrongResult || launch != null
                    ? DeviceStage.comparing(name, options)
                    : DeviceStage.compiling(name, options))));
  }

  private List<String> wordsOfBuildOptions() {
    Command line = FailureOptions.commandOf(List.of("driver " + buildOptions));
    Stage stage = line.stages().get(0);
    JudgeOptions.refuseIf(
        line.stages().size() > 1 || stage.isShell() || !stage.redirections().isEmpty(),
        "--build-options has a sign that means something to a shell; put that option in quotes");
    return stage.arguments();
  }

  private Command launched(Command command) {
    return launch == null ? command : DeviceStage.withLaunch(command, Optional.of(launch));
  }
}
