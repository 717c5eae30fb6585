package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.spirv.analysis.IndexStep;
import reduce.spirv.analysis.TypeUses;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Drops members of types and replaces types, with their constants, indices and decorations. */
final class Retyping {
  private static final BitSet NONE = new BitSet();

  private final SpirvModule module;
  private final Draft draft;
  private final DeclarationPool indices;
  private final Substitution types = new Substitution();

  private Retyping(SpirvModule module, Draft draft) {
    this.module = module;
    this.draft = draft;
    this.indices = new DeclarationPool(module, draft.idAllocator);
  }

  static SpirvModule run(SpirvModule module, Draft draft) {
    if (draft.droppedMembers.isEmpty() && draft.replacedTypes.isEmpty()) {
      return module;
    }
    Retyping retyping = new Retyping(module, draft);
    retyping.refuseIfNowNeeded();
    draft.replacedTypes.forEach(retyping.types::put);
    SpirvModule reshaped = module.without(retyping::isAboutDroppedMember).map(retyping::reshape);
    return retyping.withoutReplacedTypes(
        draft.declarations.placeIn(retyping.indices.placeIn(reshaped)));
  }

  /** Another change in the batch may have begun to rely on a type. */
  private void refuseIfNowNeeded() {
    TypeUses uses = TypeUses.of(module);
    if (Stream.concat(draft.droppedMembers.keySet().stream(), draft.replacedTypes.keySet().stream())
        .anyMatch(uses::isRigid)) {
      throw new Conflict("the type is needed as it is");
    }
  }

  private BitSet dropped(int type) {
    return draft.droppedMembers.getOrDefault(type, NONE);
  }

  private int newIndex(int type, int index) {
    return index < 0 ? index : index - dropped(type).get(0, index).cardinality();
  }

  private boolean isAboutDroppedMember(Instruction instruction) {
    int member = instruction.word(1);
    return instruction.isAboutMember() && member >= 0 && dropped(instruction.word(0)).get(member);
  }

  private Instruction reshape(Instruction old) {
    Instruction instruction = old;
    BitSet dropped = dropped(old.isType() ? old.result() : old.type());
    if (old.isAboutMember()) {
      return old.withWord(1, newIndex(old.word(0), old.word(1)));
    } else if (old.isConstant() && types.has(old.type())) {
      instruction = Instruction.of(Op.CONSTANT_NULL, old.type(), old.result()).withKey(old.key());
    } else if (old.is(Op.COMPOSITE_CONSTRUCT) && types.has(old.type())) {
      instruction = copyOfFirst(old);
    } else if (old.is(Op.TYPE_VECTOR)) {
      instruction = old.withWord(1, old.word(1) - dropped.cardinality());
    } else if (old.is(Op.TYPE_STRUCT)
        || old.is(Op.CONSTANT_COMPOSITE)
        || old.is(Op.COMPOSITE_CONSTRUCT)) {
      instruction = old.without(dropped::get);
    } else if (IndexStep.firstIndex(old) > 0) {
      instruction = reindex(old);
    }
    return types.applyTo(instruction);
  }

  private Instruction reindex(Instruction old) {
    List<Operand> operands = new ArrayList<>(old.operands());
    BitSet unwrapped = new BitSet();
    for (IndexStep step : IndexStep.of(old, module)) {
      int index = newIndex(step.type(), step.index());
      if (types.has(step.type())) {
        unwrapped.set(step.operand());
      } else if (index != step.index()) {
        operands.set(step.operand(), index(old.operand(step.operand()), index));
      }
    }
    Instruction instruction = old.withOperands(operands).without(unwrapped::get);
    boolean needsIndex = old.is(Op.COMPOSITE_EXTRACT) || old.is(Op.COMPOSITE_INSERT);
    return needsIndex
            && !unwrapped.isEmpty()
            && instruction.operands().size() == IndexStep.firstIndex(old)
        ? copyOfFirst(old)
        : instruction;
  }

  private Operand index(Operand old, int index) {
    if (!old.isId()) {
      return old.withWord(index);
    }
    Instruction constant = module.definition(old.word()).orElseThrow().withWord(0, index);
    return Operand.id(indices.declare(Op.CONSTANT, constant.type(), constant.operands()));
  }

  private static Instruction copyOfFirst(Instruction old) {
    return Instruction.of(Op.COPY_OBJECT, old.type(), old.result(), old.operand(0))
        .withKey(old.key());
  }

  /** Types that have become alike are merged too, since most must be unique. */
  private SpirvModule withoutReplacedTypes(SpirvModule reshaped) {
    Map<Instruction, Instruction> firsts = new HashMap<>();
    for (Instruction global : reshaped.globals()) {
      if (isMergeable(global, reshaped) && !types.has(global.result())) {
        Instruction type = types.applyTo(global);
        Instruction first = firsts.putIfAbsent(type.withKey(0).withResult(0), type);
        if (first != null && (isChanged(first) || isChanged(type))) {
          types.put(type.result(), first.result());
        }
      }
    }
    return reshaped
        .without(i -> types.has(i.isAnnotation() ? i.word(0) : i.result()))
        .map(types::applyTo);
  }

  private static boolean isMergeable(Instruction type, SpirvModule module) {
    return type.is(Op.TYPE_VECTOR)
        || type.is(Op.TYPE_FUNCTION)
        || (type.is(Op.TYPE_POINTER)
            && module.users(type.result()).stream().noneMatch(Instruction::isAnnotation));
  }

  private boolean isChanged(Instruction type) {
    return module.definition(type.result()).filter(type::equals).isEmpty();
  }
}
