package reduce.oracles.tools;

import java.util.Optional;
import reduce.oracles.process.Programs;
import reduce.oracles.spi.Tool;

/** The SPIR-V validator, which only ever runs behind another tool. */
public final class SpirvVal implements Tool {
  @Override
  public String name() {
    return "spirv-val";
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/KhronosGroup/SPIRV-Tools/issues");
  }

  /** A stage to append to a command, if the validator is installed. */
  static String behind(String arguments) {
    return Programs.find("spirv-val").isPresent() ? " && spirv-val " + arguments : "";
  }
}
