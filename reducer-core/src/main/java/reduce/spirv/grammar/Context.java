package reduce.spirv.grammar;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** What earlier instructions say about the operands of later ones. */
public final class Context {
  private static final int WIDEST_NUMBER = 1 << 16;

  /** The numbers of each scalar type, and of each value of such a type. */
  private final Map<Integer, Kind> numbers = new HashMap<>();

  private final Map<Integer, Kind> sets = new HashMap<>();

  /** Takes note of an instruction, given the words that follow its opcode. */
  public void learn(Form opcode, int[] words) {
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
        if (Expected.hasType(opcode) && numbers.containsKey(words[0])) {
          numbers.put(words[1], numbersOf(words[0]));
        }
      }
    }
  }

  private void declare(int type, NumberFormat format) {
    if (format.width() > 0 && format.width() <= WIDEST_NUMBER) {
      numbers.put(type, Kind.number(format));
    }
  }

  Kind numbersOf(int typeOrValue) {
    return numbers.getOrDefault(typeOrValue, Kind.WORD);
  }

  Kind set(int imported) {
    return sets.getOrDefault(imported, Grammar.UNKNOWN_SET);
  }
}
