package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** The Khronos compiler from SPIR-V shaders to GLSL, Metal and HLSL. */
public record SpirvCross() implements Tool {
  @Override
  public String name() {
    return "spirv-cross";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    if (input.format() != Sample.Format.SPIRV || !input.triple().contains("vulkan")) {
      return List.of();
    }
    return Stream.of("--vulkan-semantics", "--msl", "--hlsl --shader-model 60")
        .map(language -> program + " @@ " + language + " --output out.txt")
        .toList();
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/KhronosGroup/SPIRV-Cross/issues");
  }

  @Override
  public Optional<String> debianPackage() {
    return Optional.of("spirv-cross");
  }

  /** Each language and version has features that the default one refuses. */
  @Override
  public boolean needs(String flag, List<String> arguments, String code) {
    return flag.matches("-V|--(?:vulkan-semantics|es|version|msl|msl-version|hlsl|shader-model)");
  }

  @Override
  public String outputFlag(List<String> arguments) {
    return "--output";
  }
}
