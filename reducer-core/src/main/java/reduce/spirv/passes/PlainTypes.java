package reduce.spirv.passes;

import java.util.Optional;
import java.util.stream.Stream;
import reduce.spirv.analysis.TypeUses;
import reduce.spirv.analysis.Types;
import reduce.spirv.edit.Draft;
import reduce.spirv.grammar.Op;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Replaces a composite type by its element, or a scalar by a plainer one, where nothing minds. */
record PlainTypes() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    TypeUses uses = TypeUses.of(module);
    Types types = Types.of(module);
    Optional<Instruction> plainest =
        Stream.of(Op.TYPE_INT, Op.TYPE_FLOAT)
            .flatMap(opcode -> module.globals(opcode).stream())
            .filter(scalar -> scalar.word(0) == 32)
            .findFirst();
    for (Instruction type : module.globals()) {
      int id = type.result();
      boolean isFree = types.isPlain(id) ? !uses.isExternal(id) : isArrayOfHandles(type, module);
      if (!isFree || uses.isRigid(id)) {
        continue;
      }
      if (type.is(Op.TYPE_INT) || type.is(Op.TYPE_FLOAT)) {
        plainest
            .filter(other -> other.result() != id)
            .ifPresent(other -> edits.add(type, "merge", 0.3, d -> d.retype(type, other.result())));
        if (!uses.isInMemory(id)) {
          edits.add(type, "bool", 0.4, draft -> draft.retype(type, draft.declare(Op.TYPE_BOOL, 0)));
        } else if (plainest.isEmpty()) {
          edits.add(type, "int", 0.3, draft -> draft.retype(type, plainInteger(draft)));
        }
      } else if (type.is(Op.TYPE_STRUCT)
          ? type.operands().size() == 1 && types.isPlain(type.word(0))
          : !type.is(Op.TYPE_BOOL)) {
        edits.add(type, "element", 0.3, draft -> draft.retype(type, types.member(id, 0)));
      }
    }
  }

  /** The outside sees these too, but they have no layout. */
  private static boolean isArrayOfHandles(Instruction type, SpirvModule module) {
    return type.is(Op.TYPE_ARRAY)
        && Stream.of(Op.TYPE_IMAGE, Op.TYPE_SAMPLER, Op.TYPE_SAMPLED_IMAGE)
            .anyMatch(handle -> module.defines(type.word(0), handle));
  }

  private static int plainInteger(Draft draft) {
    return draft.declare(
        Op.TYPE_INT, 0, new Operand(OperandKind.INTEGER, 32), new Operand(OperandKind.INTEGER, 0));
  }
}
