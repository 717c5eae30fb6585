package reduce.oracles.device;

import java.util.List;

/** The code that a driver compiles, and the options for {@code clBuildProgram}. */
@SuppressWarnings("ArrayRecordComponent")
public record Program(Form form, byte[] code, List<String> options) {
  /** What the code is written in. */
  public enum Form {
    /** OpenCL C. */
    SOURCE,
    /** OpenCL's SPIR-V on OpenCL, and clspv's on Vulkan. */
    SPIRV,
    /** LLVM bitcode that follows SPIR 1.2. */
    BITCODE
  }
}
