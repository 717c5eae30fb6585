package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.spi.Tool;
import reduce.shell.Stage;

/** The lines by which a test looks at a tool's output. Each holds of any right output. */
final class LitChecks {
  private LitChecks() {}

  /** The directives that follow the last stage that writes something. */
  static List<String> after(Stage writer, Tool tool, Optional<LitSteps.Symbol> symbol) {
    Optional<String> name = symbol.map(LitSteps.Symbol::name);
    String output = writer.outputs().stream().reduce((earlier, later) -> later).orElse("");
    boolean isSpirv = output.endsWith(".spv");
    if (isSpirv && (tool instanceof Clspv || tool instanceof ClspvOpt)) {
      return check(
          "spirv-dis -o %t2.spvasm " + output + "\nFileCheck %s < %t2.spvasm",
          symbol
              .filter(LitSteps.Symbol::isKernel)
              .map(kernel -> "OpEntryPoint GLCompute {{.*}} \"" + kernel.name() + "\"")
              .orElse("OpMemoryModel"));
    } else if (tool instanceof ClspvOpt && !output.isEmpty()) {
      return check(
          "FileCheck %s < " + output, name.map(LitChecks::definition).orElse("source_filename"));
    } else if (tool instanceof LlvmSpirv
        && writer.arguments().contains("-r")
        && !output.isEmpty()) {
      return check("llvm-dis " + output + " -o - | FileCheck %s", "target triple = \"spir");
    } else if (tool instanceof LlvmSpirv && isSpirv) {
      return check(
          again(writer, tool, "-spirv-text"),
          name.map(each -> "{{Name|EntryPoint}} {{.*}}\"" + each + "\"").orElse("MemoryModel"));
    } else if (tool instanceof Opt && name.isPresent()) {
      return check(again(writer, tool, "-S"), definition(name.get()));
    } else if (tool instanceof Llc && name.isPresent()) {
      return check(again(writer, tool, "-filetype=asm"), "-- Begin function " + name.get());
    }
    return List.of();
  }

  private static String definition(String function) {
    return "define {{.*}}@" + function + "(";
  }

  /** The stage once more, with its output as text. */
  private static String again(Stage stage, Tool tool, String asText) {
    Stage bare = stage.withoutOutput();
    List<String> words =
        bare.words().stream()
            .filter(word -> !word.matches("-S|--?filetype=.*|-disable-output"))
            .toList();
    return (stage.environment().isEmpty() ? "" : "env ")
        + bare.withWords(words).plus(List.of(asText, "-o", "-")).render(tool.name())
        + " | FileCheck %s";
  }

  private static List<String> check(String steps, String pattern) {
    return Stream.concat(steps.lines().map(step -> "RUN: " + step), Stream.of("CHECK: " + pattern))
        .toList();
  }
}
