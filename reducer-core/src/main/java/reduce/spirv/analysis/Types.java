package reduce.spirv.analysis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Questions about a module's types. An id that is no type has no parts and no property. */
public final class Types {
  private final SpirvModule module;
  private final Set<Integer> plain = new HashSet<>();

  private Types(SpirvModule module) {
    this.module = module;
    ModuleTraits traits = ModuleTraits.of(module);
    for (Instruction type : module.globals()) {
      if (isPlain(type, traits)) {
        plain.add(type.result());
      }
    }
  }

  public static Types of(SpirvModule module) {
    return module.view(Types.class, () -> new Types(module));
  }

  private boolean isPlain(Instruction type, ModuleTraits traits) {
    return switch (type.opcode()) {
      case Op.TYPE_BOOL -> true;
      // A shader may have a narrow type for storage alone.
      case Op.TYPE_INT ->
          !traits.isShader() || type.word(0) >= 32 || traits.has("Int" + type.word(0));
      case Op.TYPE_FLOAT ->
          !traits.isShader() || type.word(0) >= 32 || traits.has("Float" + type.word(0));
      case Op.TYPE_VECTOR, Op.TYPE_MATRIX, Op.TYPE_ARRAY -> plain.contains(type.word(0));
      case Op.TYPE_STRUCT ->
          type.ids().stream()
              .allMatch(m -> plain.contains(m) || (traits.hasPhysicalPointers() && isPointer(m)));
      default -> false;
    };
  }

  /** Whether it is data, of which an OpUndef or a null can stand for any value. */
  public boolean isPlain(int type) {
    return plain.contains(type);
  }

  public boolean isPointer(int type) {
    return module.defines(type, Op.TYPE_POINTER);
  }

  public boolean isVoid(int type) {
    return module.defines(type, Op.TYPE_VOID);
  }

  /** What a pointer type points to, or 0. */
  public int pointee(int type) {
    return isPointer(type) ? module.definition(type).orElseThrow().word(1) : 0;
  }

  /** The storage class of a pointer type, or empty. */
  public String storage(int type) {
    return isPointer(type) ? module.definition(type).orElseThrow().operand(0).name() : "";
  }

  /** The type at an index of a composite, or 0. */
  public int member(int type, int index) {
    Instruction composite = module.definition(type).orElse(null);
    if (composite == null) {
      return 0;
    }
    return switch (composite.opcode()) {
      case Op.TYPE_STRUCT -> index < 0 ? 0 : composite.word(index);
      case Op.TYPE_VECTOR, Op.TYPE_MATRIX, Op.TYPE_ARRAY, Op.TYPE_RUNTIME_ARRAY ->
          composite.word(0);
      default -> 0;
    };
  }

  /** Adds a type to a set, with all that it holds or points to. */
  void addWithParts(int type, Set<Integer> types) {
    Deque<Integer> pending = new ArrayDeque<>(List.of(type));
    while (!pending.isEmpty()) {
      module
          .definition(pending.remove())
          .filter(part -> part.isType() && types.add(part.result()))
          .ifPresent(part -> pending.addAll(part.ids()));
    }
  }
}
