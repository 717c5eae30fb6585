package reduce.oracles.compare;

import java.util.List;
import java.util.Optional;
import reduce.engine.SyntaxException;
import reduce.oracles.device.Device;
import reduce.oracles.device.Program;
import reduce.oracles.llvm.Bitcode;
import reduce.spirv.binary.Bytes;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/**
 * What a compiler's output is, as far as it takes to run it.
 *
 * @param addressBits the width of {@code size_t}, if the module says it; or else 0
 * @param minorVersion that of its SPIR-V
 */
record ModuleFormat(Program.Form form, Device.Api api, int addressBits, int minorVersion) {
  static Optional<ModuleFormat> of(byte[] file) {
    if (Bitcode.is(file)) {
      return Optional.of(new ModuleFormat(Program.Form.BITCODE, Device.Api.OPENCL, 0, 0));
    }
    try {
      SpirvModule module = Bytes.read(file);
      return module.globals(Op.MEMORY_MODEL).stream().findFirst().map(model -> of(module, model));
    } catch (SyntaxException e) {
      return Optional.empty();
    }
  }

  private static ModuleFormat of(SpirvModule module, Instruction model) {
    return new ModuleFormat(
        Program.Form.SPIRV,
        model.operand(1).name().equals("OpenCL") ? Device.Api.OPENCL : Device.Api.VULKAN,
        model.operand(0).name().contains("64") ? Long.SIZE : Integer.SIZE,
        (module.header().version() >> Byte.SIZE) & 0xff);
  }

  /** The first Vulkan, from 1.1 on, that takes the module. */
  String vulkanVersion() {
    return minorVersion <= 3 ? "1.1" : minorVersion <= 5 ? "1.2" : "1.3";
  }

  /** Every feature of a Vulkan device is turned on, those for layouts too. */
  List<String> validatorFlags() {
    return api == Device.Api.OPENCL
        ? List.of()
        : List.of(
            "--target-env",
            "vulkan" + vulkanVersion(),
            "--scalar-block-layout",
            "--uniform-buffer-standard-layout");
  }
}
