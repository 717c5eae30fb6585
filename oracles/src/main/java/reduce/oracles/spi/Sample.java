package reduce.oracles.spi;

import java.util.OptionalInt;

/**
 * What is known of an input before any tool has run.
 *
 * @param format what kind of file it is
 * @param triple the target triple of IR, or empty. For SPIR-V it is as in {@code
 *     spirv64v1.4-unknown-unknown} for a kernel, and {@code spirv1.4-unknown-vulkan} for a shader
 * @param llvm the major version of the LLVM that wrote it, if that is known
 * @param code the text of source or IR, with its comments; empty for SPIR-V
 */
public record Sample(Format format, String triple, OptionalInt llvm, String code) {
  /** A sample whose code is not known. */
  public Sample(Format format, String triple, OptionalInt llvm) {
    this(format, triple, llvm, "");
  }

  /** The kinds of input. */
  public enum Format {
    BITCODE,
    IR_TEXT,
    OPENCL_C,
    OTHER_TEXT,
    /** A binary, or assembly that is assembled before the command runs. */
    SPIRV;

    /** Whether this is LLVM IR, in either form. */
    public boolean isIr() {
      return this == BITCODE || this == IR_TEXT;
    }
  }
}
