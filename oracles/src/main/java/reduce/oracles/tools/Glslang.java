package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** The Khronos compiler from GLSL to SPIR-V. It takes a shader's stage from the file's suffix. */
public record Glslang(Builds builds) implements Tool {
  private static final Pattern VERSION = Pattern.compile("(?m)^\\s*#\\s*version +\\d{3}\\b");

  /** Every release has the program under this name, and only newer ones under the short one. */
  @Override
  public String name() {
    return "glslangValidator";
  }

  @Override
  public List<String> aliases() {
    return List.of("glslang");
  }

  @Override
  public List<String> commands(String program, Sample input) {
    if (input.format() != Sample.Format.OTHER_TEXT || !VERSION.matcher(input.code()).find()) {
      return List.of();
    }
    return Stream.of("--target-env vulkan1.0", "--target-env vulkan1.3")
        .map(
            target ->
                program
                    + " "
                    + target
                    + " @@ -o out.spv"
                    + SpirvVal.behind(builds, target + " out.spv"))
        .toList();
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/KhronosGroup/glslang/issues");
  }

  @Override
  public Optional<String> debianPackage() {
    return Optional.of("glslang-tools");
  }

  @Override
  public boolean isOptional(String flag) {
    return flag.matches("-Os|-g(?:VS?)?");
  }
}
