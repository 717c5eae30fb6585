package reduce.spirv.text;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** The few instructions that a validator's message is about. */
public final class InstructionExcerpt {
  private static final int MOST_LINES = 12;
  private static final int MOST_OPERANDS = 24;

  private InstructionExcerpt() {}

  /** Those instructions and the definitions of their operands, in order; or an empty text. */
  public static String of(SpirvModule module, String message) {
    List<Instruction> named = new MessageReferences(message).in(module);
    Set<Instruction> shown = new LinkedHashSet<>(named);
    for (Instruction instruction : named) {
      if (instruction.is(Op.LABEL)) {
        // A label says little without the instructions that lead to it.
        module.users(instruction.result()).stream()
            .filter(user -> user.isMerge() || user.isTerminator())
            .forEach(shown::add);
      }
    }
    for (Instruction instruction : named) {
      module.definition(instruction.type()).ifPresent(shown::add);
      instruction.ids().forEach(id -> module.definition(id).ifPresent(shown::add));
    }
    List<Instruction> lines =
        shown.stream()
            .filter(instruction -> named.contains(instruction) || isShort(instruction))
            .limit(MOST_LINES)
            .sorted(Comparator.comparingInt(Instruction::key))
            .toList();
    return Printer.print(module, lines).stripTrailing().stripIndent()
        + (lines.isEmpty() ? "" : "\n");
  }

  private static boolean isShort(Instruction instruction) {
    return instruction.operands().size() <= MOST_OPERANDS && !instruction.string().contains("\n");
  }
}
