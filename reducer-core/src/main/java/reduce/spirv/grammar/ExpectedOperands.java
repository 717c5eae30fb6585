package reduce.spirv.grammar;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The operands that an instruction has yet to give. Words and text are both read with it. */
public final class ExpectedOperands {
  private final OperandContext context;
  private final Deque<String> slots = new ArrayDeque<>();

  /** Starts after the type and the result, which always come first. */
  public ExpectedOperands(GrammarEntry opcode, OperandContext context) {
    this.context = context;
    List<String> all = opcode.slots();
    push(all.subList((hasType(opcode) ? 1 : 0) + (hasResult(opcode) ? 1 : 0), all.size()));
  }

  public static boolean hasType(GrammarEntry opcode) {
    return opcode.slots().contains("type");
  }

  public static boolean hasResult(GrammarEntry opcode) {
    return opcode.slots().contains("result");
  }

  static boolean isOptional(String slot) {
    return slot.endsWith("?") || slot.endsWith("*");
  }

  public boolean allowsMore() {
    return !slots.isEmpty();
  }

  public boolean needsMore() {
    return !slots.isEmpty() && !isOptional(slots.element());
  }

  /**
   * Takes the kind of the next operand.
   *
   * @param type the instruction's type, or 0
   * @param first its first operand: the selector of a switch, or the set of an extended instruction
   */
  public OperandKind next(int type, int first) {
    String slot = slots.element().endsWith("*") ? slots.element() : slots.pop();
    String name = isOptional(slot) ? slot.substring(0, slot.length() - 1) : slot;
    int plus = name.indexOf('+');
    if (plus >= 0) {
      slots.push(name.substring(plus + 1));
      name = name.substring(0, plus);
    }
    return switch (name) {
      case "number" -> context.numbersOf(type != 0 ? type : first);
      case "extended" -> context.set(first);
      default -> Grammar.kind(name);
    };
  }

  /**
   * Expects the operands that an enumerant or an extended instruction brings.
   *
   * @return false if the value is unknown, and so is the meaning of what follows
   */
  public boolean follow(OperandKind kind, int word) {
    if (kind.isNonSemantic()) {
      slots.push("id*");
      return true;
    }
    List<GrammarEntry> forms = kind.forms(word);
    for (int i = forms.size() - 1; i >= 0; i--) {
      push(forms.get(i).slots());
    }
    return !kind.hasParameters() || kind.knows(word);
  }

  private void push(List<String> more) {
    for (int i = more.size() - 1; i >= 0; i--) {
      slots.push(more.get(i));
    }
  }
}
