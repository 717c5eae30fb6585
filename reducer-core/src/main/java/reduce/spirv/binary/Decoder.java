package reduce.spirv.binary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.grammar.ExpectedOperands;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.OperandContext;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.grammar.Strings;
import reduce.spirv.model.Header;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Frames words into instructions by their counts, and explains as much as the grammar can. */
public final class Decoder {
  private final int[] words;
  private final BitSet knownIds;
  private final OperandContext context = new OperandContext();
  private int at;
  private int end;

  private Decoder(int[] words, BitSet knownIds) {
    this.words = words;
    this.knownIds = knownIds;
  }

  /**
   * Reads any words at all, and loses none.
   *
   * @param words those after the header
   * @param knownIds the places of the words that assembly gave as ids
   */
  public static SpirvModule decode(Header header, int[] words, BitSet knownIds) {
    Decoder decoder = new Decoder(words, knownIds);
    List<Instruction> instructions = new ArrayList<>();
    while (decoder.at < words.length) {
      instructions.add(decoder.instruction(instructions.size() + 1));
    }
    return withHiddenResults(new SpirvModule(header, instructions));
  }

  private Instruction instruction(int key) {
    int count = words[at] >>> 16;
    if (count == 0 || count > words.length - at) {
      end = words.length;
      return new Instruction(key, Instruction.TAIL, 0, 0, rest(new ArrayList<>()), false);
    }
    end = at + count;
    int opcode = words[at++] & 0xFFFF;
    GrammarEntry form = Grammar.OPCODES.form(opcode).filter(this::hasTypeAndResult).orElse(null);
    if (form == null) {
      return new Instruction(key, opcode, 0, 0, rest(new ArrayList<>()), false);
    }
    int start = at;
    int type = ExpectedOperands.hasType(form) ? words[at++] : 0;
    int result = ExpectedOperands.hasResult(form) ? words[at++] : 0;
    List<Operand> operands = new ArrayList<>(end - at);
    boolean isRegular = readOperands(new ExpectedOperands(form, context), type, operands);
    if (isRegular) {
      // The others are printed as bare words, from which an assembler learns nothing.
      context.learn(form, Arrays.copyOfRange(words, start, end));
    }
    return new Instruction(key, opcode, type, result, rest(operands), isRegular);
  }

  private boolean hasTypeAndResult(GrammarEntry form) {
    int wanted =
        (ExpectedOperands.hasType(form) ? 1 : 0) + (ExpectedOperands.hasResult(form) ? 1 : 0);
    return wanted == 0 || (at + wanted <= end && words[at] != 0 && words[at + wanted - 1] != 0);
  }

  /** Reads as far as the grammar leads, and tells whether the number of words can be right. */
  private boolean readOperands(ExpectedOperands expected, int type, List<Operand> operands) {
    int first = at < end ? words[at] : 0;
    while (at < end && expected.allowsMore()) {
      OperandKind kind = expected.next(type, first);
      int length = length(kind);
      if (length == 0) {
        return false;
      }
      int word = words[at];
      for (int i = 0; i < length; i++) {
        operands.add(
            new Operand(
                kind == OperandKind.ID && word == 0 ? OperandKind.WORD : kind, words[at++]));
      }
      if (!expected.follow(kind, word)) {
        return true;
      }
    }
    return at == end && !expected.needsMore();
  }

  /** The number of words in the next operand, or 0 if they are malformed. */
  private int length(OperandKind kind) {
    if (kind == OperandKind.STRING) {
      int last = at;
      while (last < end - 1 && !Strings.ends(words[last])) {
        last++;
      }
      int[] string = Arrays.copyOfRange(words, at, last + 1);
      return Arrays.equals(Strings.encode(Strings.decode(string)), string) ? string.length : 0;
    }
    int length = kind.category() == OperandKind.Category.NUMBER ? kind.format().words() : 1;
    return length <= end - at ? length : 0;
  }

  private List<Operand> rest(List<Operand> operands) {
    for (; at < end; at++) {
      operands.add(new Operand(knownIds.get(at) ? OperandKind.ID : OperandKind.OPAQUE, words[at]));
    }
    return List.copyOf(operands);
  }

  /** An id that is used, and that nothing else defines, is the result of an unknown instruction. */
  private static SpirvModule withHiddenResults(SpirvModule module) {
    if (module.instructions().stream().allMatch(Instruction::isRegular)) {
      return module;
    }
    Set<Integer> undefined = new HashSet<>();
    for (Instruction user : module.instructions()) {
      undefined.add(user.type());
      undefined.addAll(user.ids());
    }
    undefined.removeIf(id -> id == 0 || module.definition(id).isPresent());
    return module.map(
        unknown -> {
          if (unknown.form().isPresent() || unknown.is(Instruction.TAIL)) {
            return unknown;
          }
          if (undefined.remove(unknown.word(0))) {
            return unknown.withResult(unknown.word(0)).without(index -> index == 0);
          }
          if (unknown.word(0) != 0 && undefined.remove(unknown.word(1))) {
            Instruction typed = unknown.withType(unknown.word(0)).withResult(unknown.word(1));
            return typed.without(index -> index < 2);
          }
          return unknown;
        });
  }
}
