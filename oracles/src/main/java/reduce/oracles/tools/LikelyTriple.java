package reduce.oracles.tools;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.Sample;

/** The target of a module, from its triple or else from what gives that away. */
final class LikelyTriple {
  /** The surest sign comes first. */
  private static final List<Sign> SIGNS =
      List.of(
          new Sign("^;.*?-m(?:triple|arch)[= ]([\\w.-]+)", "$1"),
          new Sign("^;.*?\\b(spirv(?:32|64)?-\\w*-[\\w.-]*\\w)", "$1"),
          new Sign("@llvm\\.spv\\.|^;.*\\bspirv(?:32|64)\\b", "spirv64-unknown-unknown"),
          new Sign("\\bspir_(?:func|kernel) ", "spir64"),
          new Sign("\\bptx_kernel |@llvm\\.nvvm\\.", "nvptx64-nvidia-cuda"),
          new Sign("\\bamdgpu_kernel |@llvm\\.amdgcn\\.", "amdgcn-amd-amdhsa"),
          new Sign("@llvm\\.(aarch64|arm)\\.", "$1"),
          new Sign("@llvm\\.(riscv|ppc|wasm)\\.", "$164"),
          new Sign("@llvm\\.x86\\.", "x86_64"));

  /** A pattern in the code, and the triple that it stands for, which may have its group. */
  private record Sign(Pattern pattern, String triple) {
    Sign(String regex, String triple) {
      this(Pattern.compile(regex, Pattern.MULTILINE), triple);
    }

    Stream<String> in(String code) {
      return pattern
          .matcher(code)
          .results()
          .map(found -> pattern.matcher(found.group()).replaceFirst(triple));
    }
  }

  private LikelyTriple() {}

  /** Whether a triple is one of SPIR, as opposed to SPIR-V. */
  static boolean isSpir(String triple) {
    return triple.matches("spir(?:64)?(?:-.*)?");
  }

  /** It is empty if nothing tells. */
  static String of(Sample input) {
    return input.triple().isEmpty()
        ? SIGNS.stream().flatMap(sign -> sign.in(input.code())).findFirst().orElse("")
        : input.triple();
  }
}
