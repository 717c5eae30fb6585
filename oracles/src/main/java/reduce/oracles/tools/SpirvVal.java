package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.SpirvSample;

/**
 * The SPIR-V validator. Unasked, only the newest is run: an older one refuses what it does not
 * know.
 */
public record SpirvVal(Builds builds) implements BuiltIn {
  /** The program's name. */
  public static final String NAME = "spirv-val";

  static final String TRACKER = "https://github.com/KhronosGroup/SPIRV-Tools/issues";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<String> spirvCommands(String program, SpirvSample input) {
    return newest(builds).filter(program::equals).map(name -> name + " @@").stream().toList();
  }

  @Override
  public boolean enables(String flag) {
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

  private static Optional<String> newest(Builds builds) {
    return builds.newestFirst(NAME).stream().map(build -> build.toFile().getName()).findFirst();
  }
}
