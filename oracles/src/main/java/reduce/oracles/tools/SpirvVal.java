package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** The SPIR-V validator. Only the newest is tried, since older ones refuse newer features. */
public record SpirvVal(Builds builds) implements Tool {
  private static final String NAME = "spirv-val";

  static final String TRACKER = "https://github.com/KhronosGroup/SPIRV-Tools/issues";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<String> commands(String program, Sample input) {
    return input.format() == Sample.Format.SPIRV && newest(builds).equals(Optional.of(program))
        ? List.of(program + " @@")
        : List.of();
  }

  @Override
  public boolean isValidator() {
    return true;
  }

  @Override
  public Optional<String> debianPackage() {
    return Optional.of("spirv-tools");
  }

  @Override
  public boolean needs(String flag, List<String> arguments, String code) {
    return flag.matches("--(?:target-env|relax-.*|.*-layout)(?:=.*)?");
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of(TRACKER);
  }

  /** A stage to append to a command, if the validator is installed. */
  static String behind(Builds builds, String arguments) {
    return newest(builds).map(name -> " && " + name + " " + arguments).orElse("");
  }

  static Optional<String> newest(Builds builds) {
    return builds.newestFirst(NAME).stream().map(build -> build.toFile().getName()).findFirst();
  }
}
