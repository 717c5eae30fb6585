package reduce.oracles.tools;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.host.Builds;
import reduce.oracles.llvm.LlvmFinder;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;
import reduce.oracles.spi.Workaround;
import reduce.shell.Command;

/** The Khronos translator from LLVM IR to SPIR-V, and back. */
public record LlvmSpirv(Builds builds) implements Tool {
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
                          .map(rest -> wordFor(assembler) + " @@ -o in.bc && " + rest))
              .toList();
      case SPIRV ->
          input.triple().contains("vulkan") ? List.of() : List.of(program + " -r @@ -o out.bc");
      case OPENCL_C, OTHER_TEXT -> List.of();
    };
  }

  @Override
  public Fit fit(Sample input) {
    return input.triple().startsWith("spirv") ? Fit.POSSIBLE : Fit.MEANT;
  }

  @Override
  public boolean needs(String flag, List<String> arguments, String code) {
    return flag.matches("--?spirv-ext(?:=.*)?")
        || (flag.contains("allow-unknown-intrinsics") && code.contains("@llvm."))
        || (flag.matches("--?spirv-(?:allow-extra-di|debug-info-v).*") && code.contains("!DI"));
  }

  @Override
  public boolean isOptional(String flag) {
    return flag.matches("--?spirv-mem2reg");
  }

  /** The round trips from bitcode. */
  List<String> translations(String program, String bitcode) {
    String back = SpirvVal.behind(builds, "out.spv") + " && " + program + " -r out.spv -o back.bc";
    return Stream.of(" ", " --spirv-ext=+all ")
        .map(flags -> program + flags + bitcode + " -o out.spv" + back)
        .toList();
  }

  private String wordFor(Path program) {
    return Command.quote(builds.programs().shortestName(program));
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues");
  }

  @Override
  public Optional<String> debianPackage() {
    return Optional.of("llvm-spirv-15");
  }

  @Override
  public boolean needsTriple(List<String> arguments) {
    return true;
  }

  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    List<Workaround> workarounds = new ArrayList<>(LlvmWorkarounds.extensionIn(output));
    if (output.contains("Unexpected llvm intrinsic")) {
      workarounds.add(
          Workaround.adding(
                  Workaround.Cost.PORTABILITY, List.of("--spirv-allow-unknown-intrinsics"))
              .demanding("a driver that supplies the intrinsic"));
    }
    return workarounds;
  }

  @Override
  public String job(List<String> arguments) {
    return arguments.contains("-r") ? "llvm-spirv -r" : name();
  }

  @Override
  public Optional<String> outputSuffix(List<String> arguments) {
    return Optional.of(arguments.contains("-r") ? ".bc" : ".spv");
  }

  @Override
  public List<String> litSuffixes() {
    return List.of(".cl", ".ll", ".spt", ".spvasm");
  }

  /** The suite has no feature for spirv-val, which does nothing there if it is not installed. */
  @Override
  public List<String> litFeatures(List<String> words, String code) {
    return Stream.of("spirv-as", "spirv-dis", "spirv-link").filter(words::contains).toList();
  }

  @Override
  public List<String> litChecks(LitOutput output) {
    if (output.arguments().contains("-r") && !output.file().isEmpty()) {
      return LitOutput.check(
          "target triple = \"spir", "llvm-dis " + output.file() + " -o - | FileCheck %s");
    }
    String pattern =
        output
            .function()
            .map(named -> "{{Name|EntryPoint}} {{.*}}\"" + named.name() + "\"")
            .orElse("MemoryModel");
    return output.file().endsWith(".spv") ? output.checkAsText("-spirv-text", pattern) : List.of();
  }
}
