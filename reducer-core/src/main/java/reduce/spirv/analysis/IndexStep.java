package reduce.spirv.analysis;

import java.util.ArrayList;
import java.util.List;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/**
 * One index of an instruction that reaches into a composite.
 *
 * @param operand the place of the index among the operands
 * @param type the composite that it selects from
 * @param index its value, or -1 if it is not constant
 */
public record IndexStep(int operand, int type, int index) {
  /** The steps of an access chain, extraction, insertion or array length; else none. */
  public static List<IndexStep> of(Instruction instruction, SpirvModule module) {
    int first = firstIndex(instruction);
    if (first == 0) {
      return List.of();
    }
    Types types = Types.of(module);
    int base = module.typeOf(instruction.word(instruction.is(Op.COMPOSITE_INSERT) ? 1 : 0));
    int type = types.isPointer(base) ? types.pointee(base) : base;
    List<IndexStep> steps = new ArrayList<>();
    for (int i = first; i < instruction.operands().size(); i++) {
      Operand operand = instruction.operand(i);
      int index = operand.isId() ? value(operand.word(), module) : operand.word();
      steps.add(new IndexStep(i, type, index));
      type = types.member(type, index);
    }
    return steps;
  }

  /** The place of the first index, or 0 for an instruction that takes none. */
  public static int firstIndex(Instruction instruction) {
    return switch (instruction.opcode()) {
      case Op.ACCESS_CHAIN, Op.IN_BOUNDS_ACCESS_CHAIN, Op.COMPOSITE_EXTRACT, Op.ARRAY_LENGTH -> 1;
      case Op.PTR_ACCESS_CHAIN, Op.IN_BOUNDS_PTR_ACCESS_CHAIN, Op.COMPOSITE_INSERT -> 2;
      default -> 0;
    };
  }

  private static int value(int id, SpirvModule module) {
    if (module.defines(id, Op.CONSTANT)) {
      return module.definition(id).orElseThrow().word(0);
    }
    return module.defines(id, Op.CONSTANT_NULL) ? 0 : -1;
  }
}
