package reduce.spirv.analysis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Which types and members a module depends on, and which it merely passes around. */
public final class TypeUses {

  private final SpirvModule module;
  private final Types types;
  private final Set<Integer> rigid = new HashSet<>();
  private final Set<Integer> inMemory = new HashSet<>();
  private final Set<Integer> external = new HashSet<>();
  private final Map<Integer, Set<Integer>> indices = new HashMap<>();

  private TypeUses(SpirvModule module) {
    this.module = module;
    this.types = Types.of(module);
    module.instructions().forEach(this::visit);
    for (Function function : module.functions()) {
      if (!ModuleTraits.of(module).hasFreeSignature(function)) {
        pin(function.head().word(1));
      }
    }
    for (Instruction pointer : module.globals(Op.TYPE_POINTER)) {
      types.addWithParts(pointer.result(), inMemory);
      if (ModuleTraits.of(module).isShader() && !isOwnStorage(pointer.operand(0).name())) {
        types.addWithParts(pointer.result(), external);
      }
    }
  }

  public static TypeUses of(SpirvModule module) {
    return module.view(TypeUses.class, () -> new TypeUses(module));
  }

  /** Whether some instruction needs this very type, as an addition needs a number. */
  public boolean isRigid(int type) {
    return rigid.contains(type);
  }

  /** Whether a pointer leads to it, or to something that holds it. */
  public boolean isInMemory(int type) {
    return inMemory.contains(type);
  }

  /** Whether a shader shares it with the outside, which has rules for its layout. */
  public boolean isExternal(int type) {
    return external.contains(type);
  }

  /** The indices that select from a composite, with -1 for any that is not constant. */
  public Set<Integer> indices(int type) {
    return indices.getOrDefault(type, Set.of());
  }

  private boolean isOwnStorage(String storage) {
    return switch (storage) {
      case "Function", "Private" -> true;
      case "Workgroup" -> !ModuleTraits.of(module).has("WorkgroupMemoryExplicitLayoutKHR");
      default -> false;
    };
  }

  private void visit(Instruction instruction) {
    if (!instruction.isRegular()) {
      instruction.forEachUse(this::pin);
    } else if (instruction.isAnnotation()) {
      boolean pinsTarget =
          instruction.is(Op.TYPE_FORWARD_POINTER)
              || (instruction.is(Op.DECORATE) && instruction.decoration().equals("BuiltIn"));
      instruction.ids().stream().skip(pinsTarget ? 0 : 1).forEach(this::pin);
    } else if (instruction.isRemark()) {
      instruction.ids().stream().filter(this::isConstant).forEach(this::pin);
    } else if (IndexStep.firstIndex(instruction) > 0) {
      for (IndexStep step : IndexStep.of(instruction, module)) {
        indices.computeIfAbsent(step.type(), type -> new HashSet<>()).add(step.index());
      }
      instruction.ids().stream()
          .skip(instruction.is(Op.COMPOSITE_INSERT) ? 2 : 1)
          .forEach(this::pin);
      if (instruction.is(Op.ARRAY_LENGTH)) {
        pin(instruction.type());
      }
    } else {
      visitOther(instruction);
    }
  }

  private void visitOther(Instruction instruction) {
    switch (instruction.opcode()) {
      case Op.UNDEF, Op.CONSTANT, Op.CONSTANT_NULL, Op.CONSTANT_TRUE, Op.CONSTANT_FALSE -> {}
      case Op.VARIABLE, Op.LOAD, Op.STORE, Op.COPY_MEMORY, Op.COPY_OBJECT, Op.PHI -> {}
      case Op.FUNCTION, Op.FUNCTION_PARAMETER, Op.FUNCTION_CALL, Op.RETURN_VALUE -> {}
      case Op.TYPE_POINTER, Op.TYPE_FUNCTION, Op.TYPE_STRUCT, Op.TYPE_VECTOR -> {}
      case Op.ENTRY_POINT, Op.TYPE_RUNTIME_ARRAY -> {}
      case Op.TYPE_ARRAY -> pin(instruction.word(1));
      case Op.CONSTANT_COMPOSITE, Op.COMPOSITE_CONSTRUCT -> {
        // A vector can be made of smaller vectors, and then operands are not components.
        List<Integer> parts = instruction.ids();
        if (IntStream.range(0, parts.size())
            .anyMatch(i -> module.typeOf(parts.get(i)) != types.member(instruction.type(), i))) {
          instruction.forEachUse(this::pin);
        }
      }
      case Op.BITCAST,
          Op.PTR_CAST_TO_GENERIC,
          Op.GENERIC_CAST_TO_PTR,
          Op.CONVERT_PTR_TO_U,
          Op.CONVERT_U_TO_PTR,
          Op.PTR_EQUAL,
          Op.PTR_NOT_EQUAL,
          Op.PTR_DIFF,
          Op.COPY_MEMORY_SIZED ->
          instruction.forEachUse(this::pinUnlessPointer);
      default -> instruction.forEachUse(this::pin);
    }
  }

  private boolean isConstant(int id) {
    return module.definition(id).filter(Instruction::isConstant).isPresent();
  }

  private void pinUnlessPointer(int id) {
    if (!types.isPointer(id) && !types.isPointer(module.typeOf(id))) {
      pin(id);
    }
  }

  private void pin(int typeOrValue) {
    int type = module.typeOf(typeOrValue);
    types.addWithParts(type == 0 ? typeOrValue : type, rigid);
  }
}
