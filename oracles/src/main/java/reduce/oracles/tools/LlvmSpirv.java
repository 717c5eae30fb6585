package reduce.oracles.tools;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.oracles.llvm.LlvmFinder;
import reduce.oracles.process.Programs;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** The Khronos translator from LLVM IR to SPIR-V. */
public final class LlvmSpirv implements Tool {
  @Override
  public String name() {
    return "llvm-spirv";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    return switch (input.format()) {
      case BITCODE -> translations(program, "@@");
      case IR_TEXT ->
          Programs.find(program).flatMap(LlvmFinder::assemblerFor).stream()
              .flatMap(
                  assembler ->
                      translations(program, "in.bc").stream()
                          .map(rest -> shortestName(assembler) + " @@ -o in.bc && " + rest))
              .toList();
      case OPENCL_C, OTHER_TEXT -> List.of();
    };
  }

  static List<String> translations(String program, String bitcode) {
    return Stream.of(" ", " --spirv-ext=+all ")
        .map(flags -> program + flags + bitcode + " -o out.spv" + SpirvVal.behind("out.spv"))
        .toList();
  }

  private static String shortestName(Path program) {
    String name = program.toFile().getName();
    return Programs.find(name).equals(Optional.of(program))
        ? name
        : Command.quote(program.toString());
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues");
  }
}
