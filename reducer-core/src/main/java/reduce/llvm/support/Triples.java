package reduce.llvm.support;

import java.util.regex.Pattern;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;

/** What a target triple says about the modules that its compilers accept. */
public final class Triples {
  /** Vulkan under any architecture, logical SPIR-V, DirectX, and AMD's graphics drivers. */
  private static final Pattern WITHOUT_LINKER =
      Pattern.compile(
          "(?:spirv(?:v?1\\.\\d)?|dxil[\\w.]*|r600)(?:-.*)?|\\w[\\w.]*-\\w*-(?:vulkan|amdpal|mesa3d).*");

  private Triples() {}

  /** Whether another module may define what a module for this target only declares. */
  public static boolean canLink(String triple) {
    return !WITHOUT_LINKER.matcher(triple).matches();
  }

  /** The module's triple, or an empty string. */
  static String of(Scope module) {
    return module
        .find(Definition.class, new Symbol("target triple"))
        .map(triple -> triple.value().text().replace("\"", ""))
        .orElse("");
  }
}
