package reduce.oracles.compare;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import reduce.oracles.device.Device;
import reduce.oracles.device.Program;
import reduce.oracles.llvm.Bitcode;

/**
 * What a compiler's output is, as far as it takes to run it.
 *
 * @param addressBits the width of {@code size_t}, if the module says it; or else 0
 * @param validatorFlags those for spirv-val; empty for bitcode
 */
record ModuleFormat(
    Program.Form form, Device.Api api, int addressBits, List<String> validatorFlags) {
  private static final int MAGIC = 0x07230203;
  private static final int HEADER_WORDS = 5;
  private static final int MEMORY_MODEL = (3 << 16) | 14;
  private static final int OPENCL_MODEL = 2;
  private static final List<Integer> WIDE_ADDRESSING = List.of(2, 5348);

  static Optional<ModuleFormat> of(byte[] module) {
    if (Bitcode.is(module)) {
      return Optional.of(new ModuleFormat(Program.Form.BITCODE, Device.Api.OPENCL, 0, List.of()));
    }
    IntBuffer words = ByteBuffer.wrap(module).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    if (words.limit() < HEADER_WORDS || words.get(0) != MAGIC) {
      return Optional.empty();
    }
    for (int at = HEADER_WORDS; at + 2 < words.limit(); at += Math.max(1, words.get(at) >>> 16)) {
      if (words.get(at) == MEMORY_MODEL) {
        int bits = WIDE_ADDRESSING.contains(words.get(at + 1)) ? Long.SIZE : Integer.SIZE;
        return Optional.of(
            words.get(at + 2) == OPENCL_MODEL
                ? new ModuleFormat(
                    Program.Form.SPIRV, Device.Api.OPENCL, bits, List.of("--target-env", "spv1.6"))
                : new ModuleFormat(
                    Program.Form.SPIRV, Device.Api.VULKAN, bits, forVulkan(words.get(1))));
      }
    }
    return Optional.empty();
  }

  /** Every feature of the device is turned on, those for layouts too. */
  private static List<String> forVulkan(int version) {
    int minor = (version >> 8) & 0xff;
    return List.of(
        "--target-env",
        minor <= 3 ? "vulkan1.1" : minor <= 5 ? "vulkan1.2" : "vulkan1.3",
        "--scalar-block-layout",
        "--uniform-buffer-standard-layout");
  }
}
