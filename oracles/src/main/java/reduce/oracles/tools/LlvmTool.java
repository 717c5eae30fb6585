package reduce.oracles.tools;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.Tool;

/** One of the programs that come with LLVM itself. */
interface LlvmTool extends Tool {
  @Override
  default Optional<String> tracker() {
    return Optional.of(Clang.TRACKER);
  }

  @Override
  default Optional<String> debianPackage() {
    return Optional.of("llvm-15");
  }

  @Override
  default boolean readsIrText() {
    return true;
  }

  @Override
  default List<String> litFeatures(List<String> words, String code) {
    return Stream.of(
            registeredTarget(words, code),
            Optional.of("spirv-tools").filter(any -> words.contains("spirv-val")),
            Optional.of("ptxas").filter(words::contains))
        .flatMap(Optional::stream)
        .toList();
  }

  /** The feature by which LLVM's suites know that the back end for a test has been built. */
  static Optional<String> registeredTarget(List<String> words, String code) {
    Matcher target =
        Pattern.compile(
                "(?:-(?:m?triple|target|march)[= ]|target triple = \"| -(?=spirv ))(spirv|nvptx|amdgcn|dxil|x86|aarch64|riscv)")
            .matcher(String.join(" ", words) + " " + code);
    Map<String, String> backEnds = Map.of("amdgcn", "amdgpu", "dxil", "directx");
    return target
        .results()
        .findFirst()
        .map(found -> backEnds.getOrDefault(found.group(1), found.group(1)) + "-registered-target");
  }
}
