package reduce.spirv.grammar;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** What earlier instructions say about the operands of later ones. */
public final class OperandContext {
  private static final int WIDEST_NUMBER = 1 << 16;

  /** The numbers of each scalar type, and of each value of such a type. */
  private final Map<Integer, OperandKind> numbers = new HashMap<>();

  private final Map<Integer, OperandKind> sets = new HashMap<>();

  /** Takes note of an instruction, given the words that follow its opcode. */
  public void learn(GrammarEntry opcode, int[] words) {
    if (words.length < 2) {
      return;
    }
    boolean hasThird = words.length > 2;
    switch (opcode.number()) {
      case Op.TYPE_INT ->
          declare(words[0], NumberFormat.integer(words[1], hasThird && words[2] != 0));
      case Op.TYPE_FLOAT ->
          declare(
              words[0],
              hasThird ? NumberFormat.encoded(words[1], words[2]) : NumberFormat.ieee(words[1]));
      case Op.EXT_INST_IMPORT ->
          sets.put(words[0], Grammar.set(Strings.decode(Arrays.stream(words).skip(1).toArray())));
      default -> {
        if (ExpectedOperands.hasType(opcode) && numbers.containsKey(words[0])) {
          numbers.put(words[1], numbersOf(words[0]));
        }
      }
    }
  }

  private void declare(int type, NumberFormat format) {
    if (format.width() > 0 && format.width() <= WIDEST_NUMBER) {
      numbers.put(type, OperandKind.number(format));
    }
  }

  OperandKind numbersOf(int typeOrValue) {
    return numbers.getOrDefault(typeOrValue, OperandKind.WORD);
  }

  OperandKind set(int imported) {
    return sets.getOrDefault(imported, Grammar.UNKNOWN_SET);
  }
}
