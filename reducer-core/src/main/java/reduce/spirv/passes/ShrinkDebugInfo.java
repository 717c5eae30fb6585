package reduce.spirv.passes;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Thins the debug graph: drops members, skips derived types, and shares strings. */
record ShrinkDebugInfo() implements SpirvPass {
  private static final int BASE = 2;
  private static final int FIRST_MEMBER = 11;

  @Override
  public void list(SpirvModule module, Edits edits) {
    for (Instruction entry : module.globals(Op.EXT_INST)) {
      switch (entry.operand(1).name()) {
        case "DebugTypeComposite" -> dropMembers(entry, edits);
        case "DebugTypedef" -> skip(entry, entry.word(BASE + 1), module, edits);
        case "DebugTypeVector" -> skip(entry, entry.word(BASE), module, edits);
        case "DebugTypePointer", "DebugTypeQualifier", "DebugTypeArray" -> {
          skip(entry, entry.word(BASE), module, edits);
          blankBase(entry, edits);
        }
        default -> {}
      }
    }
    List<Instruction> labels =
        module.globals(Op.STRING).stream().filter(s -> ShortenStrings.isLabel(s, module)).toList();
    labels.stream()
        .skip(1)
        .forEach(label -> redirect(label, labels.get(0).result(), module, edits));
  }

  private static void dropMembers(Instruction composite, Edits edits) {
    for (Operand member : composite.operands().stream().skip(FIRST_MEMBER).distinct().toList()) {
      UnaryOperator<Instruction> drop =
          old -> old.without(i -> i >= FIRST_MEMBER && old.operand(i).equals(member));
      String node = Edits.name(composite) + " member %" + member.word();
      edits.add(node, "", 0.2, draft -> draft.update(composite, drop));
    }
  }

  private static void skip(Instruction type, int base, SpirvModule module, Edits edits) {
    boolean hasBase =
        module
            .definition(base)
            .filter(b -> b.operand(1).name().startsWith("DebugType"))
            .isPresent();
    // The columns of a matrix must be vectors.
    if (hasBase
        && module.users(type.result()).stream()
            .noneMatch(user -> user.operand(1).name().equals("DebugTypeMatrix"))) {
      redirect(type, base, module, edits);
    }
  }

  private static void redirect(Instruction old, int other, SpirvModule module, Edits edits) {
    List<Instruction> users = module.users(old.result());
    IntUnaryOperator swap = id -> id == old.result() ? other : id;
    if (!users.isEmpty()) {
      edits.add(old, "skip", 0.2, d -> users.forEach(u -> d.update(u, now -> now.mapUses(swap))));
    }
  }

  /** Old validators reject DebugInfoNone as a base, so it is only for what none of them reads. */
  private static void blankBase(Instruction type, Edits edits) {
    if (!type.isRegular() || type.operands().stream().anyMatch(Operand::isUnknownValue)) {
      Operand none = Operand.named(type.operand(1).kind().name(), "DebugInfoNone");
      edits.add(
          type,
          "blank",
          0.3,
          draft -> {
            int blank = draft.declare(Op.EXT_INST, type.type(), type.operand(0), none);
            draft.update(type, old -> old.withWord(BASE, blank));
          });
    }
  }
}
