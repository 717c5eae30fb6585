package reduce.spirv;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import reduce.engine.SyntaxException;

/** Modules from real compilers, each made once, and the environment in which it is valid. */
public enum Sample {
  FRAGMENT("lights.frag", "vulkan1.1", "glslangValidator --target-env vulkan1.1 -g @@ -o out.spv"),
  FRAGMENT_WITH_PHIS(
      "lights.frag",
      "vulkan1.2",
      "glslangValidator --target-env vulkan1.2 @@ -o t.spv && spirv-opt -O t.spv -o out.spv"),
  COMPUTE_WITH_DEBUG_INFO(
      "histogram.comp", "vulkan1.1", "glslangValidator --target-env vulkan1.1 -gVS @@ -o out.spv"),
  TRANSLATED(
      "filter.cl",
      "spv1.4",
      "clang-15 -c -target spir64 -O2 -emit-llvm -Xclang -no-opaque-pointers @@ -o t.bc"
          + " && llvm-spirv-15 t.bc -o out.spv"),
  CLANG("filter.cl", "spv1.4", "clang-22 -c --target=spirv64 -cl-std=CL2.0 -O0 -g @@ -o out.spv"),
  CLSPV("filter.cl", "vulkan1.2", "clspv -g --spv-version=1.4 @@ -o out.spv");

  private final String source;
  private final String environment;
  private final String command;
  private byte[] binary;

  Sample(String source, String environment, String command) {
    this.source = source;
    this.environment = environment;
    this.command = command;
  }

  public synchronized byte[] binary() {
    if (binary == null) {
      assumeTrue(this != CLSPV || Tools.has("clspv"), "clspv is not on PATH");
      binary = Tools.compile(source, command);
    }
    return binary.clone();
  }

  public String text() throws SyntaxException {
    return SpirvFiles.disassemble(binary());
  }

  public String complaints(byte[] candidate) {
    return Tools.complaints(candidate, environment);
  }
}
