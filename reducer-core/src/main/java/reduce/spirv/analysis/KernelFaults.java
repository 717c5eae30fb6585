package reduce.spirv.analysis;

import static java.util.stream.Collectors.toSet;

import java.util.Optional;
import java.util.Set;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Finds the parameters of kernels that no host can pass. The validator does not look for them. */
public final class KernelFaults {
  private static final Set<String> HOST_STORAGE =
      Set.of("CrossWorkgroup", "Workgroup", "UniformConstant");
  private static final Set<String> DEVICE_TYPES =
      Set.of(
          "OpTypeBool",
          "OpTypeEvent",
          "OpTypeDeviceEvent",
          "OpTypeReserveId",
          "OpTypeSampledImage");

  private KernelFaults() {}

  /** The sorts of such parameters that a module has. */
  public static Set<String> of(SpirvModule module) {
    return module.globals(Op.ENTRY_POINT).stream()
        .flatMap(entry -> module.function(entry.word(1)).stream())
        .flatMap(kernel -> kernel.parameters().stream())
        .filter(parameter -> !isByValue(parameter, module))
        .flatMap(parameter -> fault(parameter.type(), module).stream())
        .collect(toSet());
  }

  private static boolean isByValue(Instruction parameter, SpirvModule module) {
    return module.users(parameter.result()).stream()
        .anyMatch(
            user ->
                user.decoration().equals("FuncParamAttr")
                    && user.operand(2).name().equals("ByVal"));
  }

  private static Optional<String> fault(int id, SpirvModule module) {
    return module
        .definition(id)
        .map(type -> type.is(Op.TYPE_VECTOR) ? module.definition(type.word(0)).orElse(type) : type)
        .flatMap(
            type ->
                type.is(Op.TYPE_POINTER)
                    ? Optional.of(type.operand(0).name()).filter(s -> !HOST_STORAGE.contains(s))
                    : Optional.of(type.name()).filter(DEVICE_TYPES::contains));
  }
}
