package reduce.oracles.kernel;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.spi.Complaint;
import reduce.oracles.spi.Tool;
import reduce.oracles.spi.Workaround;

/** The driver behind a {@link DeviceStage}, under the name that the stage has for its device. */
record DriverTool(String name) implements Tool {
  private static final String MESA = "https://gitlab.freedesktop.org/mesa/mesa/-/issues";
  private static final Map<String, String> TRACKERS =
      Map.of("pocl", "https://github.com/pocl/pocl/issues", "rusticl", MESA, "llvmpipe", MESA);

  @Override
  public Optional<String> tracker() {
    return Optional.ofNullable(TRACKERS.get(name.toLowerCase(Locale.ROOT).split(" ", 2)[0]));
  }

  @Override
  public Optional<Complaint> recognise(String output) {
    return Stream.of(
            FailureKinds.WRONG_RESULT, FailureKinds.KERNEL_AT_FAULT, FailureKinds.NOT_COMPARED)
        .filter(kind -> output.lines().anyMatch(line -> line.startsWith(kind + ": ")))
        .findFirst()
        .map(kind -> new Complaint(kind, ""));
  }

  @Override
  public boolean needsDefinitions() {
    return true;
  }

  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    boolean compilesSource = arguments.size() < 4 || arguments.get(3).startsWith("-");
    return compilesSource
        ? List.of(Workaround.adding(Workaround.Cost.OPTIMISATION, List.of("-cl-opt-disable")))
        : List.of();
  }
}
