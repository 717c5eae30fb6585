package reduce.oracles.tools;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.host.Builds;
import reduce.oracles.llvm.LlvmFinder;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.SpirvSample;
import reduce.shell.Command;

/** The Khronos translator from LLVM IR to SPIR-V, and back. */
public record LlvmSpirv(Builds builds) implements BuiltIn {
  @Override
  public String name() {
    return "llvm-spirv";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    return switch (input.format()) {
      case BITCODE -> translations(program, "@@");
      case IR_TEXT ->
          builds.programs().find(program).flatMap(new LlvmFinder(builds)::assemblerFor).stream()
              .flatMap(
                  assembler ->
                      translations(program, "in.bc").stream()
                          .map(rest -> shortestName(assembler) + " @@ -o in.bc && " + rest))
              .toList();
      case OPENCL_C, OTHER_TEXT -> List.of();
    };
  }

  @Override
  public List<String> spirvCommands(String program, SpirvSample input) {
    return input.isKernel() ? List.of(program + " -r @@ -o out.bc") : List.of();
  }

  @Override
  public Fit fit(Sample input) {
    return input.triple().startsWith("spirv") ? Fit.POSSIBLE : Fit.MEANT;
  }

  @Override
  public boolean enables(String flag) {
    return flag.matches("--?spirv-(?:ext|max-version|allow-.*|debug-info-version)(?:=.*)?");
  }

  /** The round trips from bitcode. */
  List<String> translations(String program, String bitcode) {
    String back = SpirvVal.behind(builds, "out.spv") + " && " + program + " -r out.spv -o back.bc";
    return Stream.of(" ", " --spirv-ext=+all ")
        .map(flags -> program + flags + bitcode + " -o out.spv" + back)
        .toList();
  }

  private String shortestName(Path program) {
    String name = program.toFile().getName();
    return builds.programs().find(name).equals(Optional.of(program))
        ? name
        : Command.quote(program.toString());
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues");
  }
}
