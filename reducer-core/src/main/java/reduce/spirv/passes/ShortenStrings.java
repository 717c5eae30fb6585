package reduce.spirv.passes;

import java.util.ArrayList;
import java.util.List;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.grammar.Op;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Cuts a debug string, or the name of the only entry point, down to one word. */
record ShortenStrings() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    boolean hasOneEntry = module.globals(Op.ENTRY_POINT).size() == 1;
    for (Instruction global : module.globals()) {
      boolean isFree =
          switch (global.opcode()) {
            case Op.ENTRY_POINT ->
                hasOneEntry && !ModuleTraits.of(module).isReflected(global.word(1));
            case Op.STRING -> isLabel(global, module);
            case Op.NAME, Op.MEMBER_NAME, Op.TYPE_OPAQUE -> true;
            default -> false;
          };
      if (isFree && global.string().length() > 3) {
        edits.add(
            "string " + global.key(), "", 0.1, d -> d.update(global, ShortenStrings::shorten));
      }
    }
  }

  /**
   * Whether any text would do: lines are checked against a source, and reflection against names.
   */
  static boolean isLabel(Instruction string, SpirvModule module) {
    return module.users(string.result()).stream().allMatch(user -> isLabelFor(string, user));
  }

  private static boolean isLabelFor(Instruction string, Instruction user) {
    if (user.operand(1).name().startsWith("DebugSource")) {
      return user.operand(1).name().equals("DebugSource") && user.word(2) == string.result();
    }
    return user.isNote() || user.operand(1).kind().isDebugInfo();
  }

  private static Instruction shorten(Instruction instruction) {
    List<Operand> operands = new ArrayList<>(instruction.operands());
    int start = operands.stream().map(Operand::kind).toList().indexOf(OperandKind.STRING);
    operands.removeIf(operand -> operand.kind() == OperandKind.STRING);
    operands.addAll(start, Operand.string(instruction.is(Op.ENTRY_POINT) ? "f" : "a"));
    return instruction.withOperands(operands);
  }
}
