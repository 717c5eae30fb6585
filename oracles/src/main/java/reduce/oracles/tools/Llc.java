package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Workaround;

/** LLVM's code generator, above all its SPIR-V back end. */
public record Llc(Builds builds) implements LlvmTool {
  /** The first LLVM whose usual builds have that back end. */
  static final int SPIRV_BACK_END = 20;

  @Override
  public String name() {
    return "llc";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    String triple = input.triple();
    if (!input.format().isIr() || triple.isEmpty()) {
      return List.of();
    }
    if (!triple.startsWith("spir")) {
      return List.of(program + " @@ -o out.s", program + " -O0 @@ -o out.s");
    }
    String target =
        triple.startsWith("spirv")
            ? ""
            : " -mtriple=spirv" + (triple.startsWith("spir64") ? 64 : 32) + "-unknown-unknown";
    String validation =
        SpirvVal.behind(
            builds, triple.contains("vulkan") ? "--target-env vulkan1.3 out.spv" : "out.spv");
    return builds.llvmOf(program) < SPIRV_BACK_END
        ? List.of()
        : Stream.of(" -O0", "")
            .map(level -> program + level + target + " -filetype=obj @@ -o out.spv" + validation)
            .toList();
  }

  @Override
  public Fit fit(Sample input) {
    return input.triple().startsWith("spirv") ? Fit.MEANT : Fit.POSSIBLE;
  }

  @Override
  public boolean enables(String flag) {
    return flag.matches("--?(?:spirv-ext|mtriple|march|mcpu|mattr)(?:=.*)?");
  }

  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    return Arguments.join(
        LlvmWorkarounds.extensionIn(output), Workaround.lowerLevels(arguments, true));
  }

  @Override
  public Optional<String> outputSuffix(List<String> arguments) {
    return Optional.of(".out");
  }

  @Override
  public List<String> litStepsWithValidator(List<String> steps) {
    return List.of("%if spirv-tools %{ " + String.join(" && ", steps) + " %}");
  }

  @Override
  public List<String> litChecks(LitOutput output) {
    return output
        .function()
        .map(
            function -> output.checkAsText("-filetype=asm", "-- Begin function " + function.name()))
        .orElse(List.of());
  }
}
