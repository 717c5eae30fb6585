package reduce.spirv.passes;

import java.util.Map;
import java.util.Set;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Deletes an instruction's optional operands, or clears its hints. */
record DropOperands() implements SpirvPass {
  /** How many operands a debug instruction keeps when its list or its text goes. */
  private static final Map<String, Integer> DEBUG_OPERANDS =
      Map.of(
          "DebugTypeFunction",
          4,
          "DebugTypeEnum",
          10,
          "DebugTypeComposite",
          11,
          "DebugExpression",
          2,
          "DebugSource",
          3,
          "DebugScope",
          3);

  private static final Set<String> HINTS =
      Set.of("FunctionControl", "LoopControl", "SelectionControl");

  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Instruction instruction : module.instructions()) {
      int required = required(instruction, module);
      if (instruction.operands().size() > required) {
        edits.add(
            instruction,
            "",
            0.15,
            d ->
                d.update(
                    instruction,
                    old -> old.without(i -> i >= required && old.is(instruction.opcode()))));
      }
      int hint = instruction.is(Op.FUNCTION) ? 0 : instruction.is(Op.LOOP_MERGE) ? 2 : 1;
      if (HINTS.contains(instruction.operand(hint).kind().name()) && instruction.word(hint) != 0) {
        edits.add(
            "hint " + instruction.key(),
            "",
            0.1,
            d -> d.update(instruction, old -> clear(old, hint)));
      }
    }
  }

  private static Instruction clear(Instruction instruction, int hint) {
    return instruction.withWord(hint, 0).without(i -> instruction.is(Op.LOOP_MERGE) && i > hint);
  }

  private static int required(Instruction instruction, SpirvModule module) {
    int all = instruction.operands().size();
    if (instruction.isRemark()) {
      return DEBUG_OPERANDS.getOrDefault(instruction.operand(1).name(), all);
    }
    for (int i = 0; i < all; i++) {
      String kind = instruction.operand(i).kind().name();
      // Only the sampling that finds its own level of detail is sure to need no operand.
      if ((kind.equals("MemoryAccess") && !ModuleTraits.of(module).needsMemoryOperands())
          || (kind.equals("ImageOperands") && instruction.name().endsWith("ImplicitLod"))) {
        return i;
      }
    }
    return switch (instruction.opcode()) {
      case Op.VARIABLE -> 1;
      case Op.SOURCE -> 2;
      case Op.BRANCH_CONDITIONAL -> 3;
      default -> all;
    };
  }
}
