package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Optimiser;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Workaround;

/** LLVM's code generator, above all its SPIR-V back end. */
public record Llc(Builds builds) implements LlvmTool {
  /** The first LLVM whose usual builds have that back end. */
  static final int SPIRV_BACK_END = 20;

  private static final Pattern TARGET_FLAG =
      Pattern.compile("--?(?:spirv-ext|mtriple|march|mcpu|mattr)(?:=[\\w.,+-]*)?");

  private static final Pattern HARMLESS =
      Pattern.compile(TARGET_FLAG + "|-O[0-3]|--?(?:global-isel|verify-machineinstrs)");

  @Override
  public String name() {
    return "llc";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    String triple = targetOf(input);
    boolean isSpirv = triple.startsWith("spir");
    if (!input.format().isIr() || (isSpirv && builds.llvmOf(program) < SPIRV_BACK_END)) {
      return List.of();
    }
    List<String> flags = new ArrayList<>(RunLine.flagsOf(name(), HARMLESS, input.code()));
    if (!triple.equals(input.triple())
        && flags.stream().noneMatch(flag -> flag.matches("--?m(?:triple|arch)=.*"))) {
      flags.add("-mtriple=" + triple);
    }
    String environment = triple.contains("vulkan") ? "--target-env vulkan1.3 " : "";
    String rest =
        isSpirv
            ? " -filetype=obj @@ -o out.spv" + SpirvVal.behind(builds, environment + "out.spv")
            : " @@ -o out.s";
    List<List<String>> levels =
        flags.stream().anyMatch(flag -> flag.startsWith("-O"))
            ? List.of(List.of())
            : isSpirv ? List.of(List.of("-O0"), List.of()) : List.of(List.of(), List.of("-O0"));
    return levels.stream()
        .map(level -> Arguments.line(List.of(program), level, flags) + rest)
        .toList();
  }

  /** The triple under which llc takes a module; empty for its own machine's. */
  private static String targetOf(Sample input) {
    String triple = LikelyTriple.of(input);
    return LikelyTriple.isSpir(triple)
        ? "spirv" + (triple.startsWith("spir64") ? 64 : 32) + "-unknown-unknown"
        : triple;
  }

  /** Without either, it would compile for the machine that it runs on. */
  @Override
  public boolean needsTriple(List<String> arguments) {
    return arguments.stream().noneMatch(word -> word.matches("--?m(?:triple|arch)(?:=.*)?"));
  }

  /** The triples that clspv writes look like llc's own, which has no back end for such kernels. */
  @Override
  public Fit fit(Sample input) {
    if (!input.triple().startsWith("spirv")) {
      return Fit.POSSIBLE;
    }
    return Clspv.isOwn(input.triple()) ? Fit.DOUBTFUL : Fit.MEANT;
  }

  @Override
  public boolean needs(String flag, List<String> arguments, String code) {
    boolean isInCode = code.contains("target triple") && flag.matches("--?m(?:triple|arch).*");
    return !isInCode && TARGET_FLAG.matcher(flag).matches();
  }

  @Override
  public boolean isOptional(String flag) {
    return flag.matches("-O.|--?(?:global|fast)-isel");
  }

  @Override
  public Optional<Optimiser> optimiser(List<String> arguments) {
    return Optional.of(new Optimiser(List.of(), List.of(), true));
  }

  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    List<String> suspects =
        arguments.contains("-O0") ? passes : Arguments.join(passes, List.of("loop-reduce"));
    return Arguments.join(
        LlvmWorkarounds.extensionIn(output),
        LlvmWorkarounds.without(suspects, builds.llvmOf(program), Map.of(), List.of()),
        Workaround.lowerLevels(arguments, true));
  }

  @Override
  public Optional<String> outputSuffix(List<String> arguments) {
    return Optional.of(".out");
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
