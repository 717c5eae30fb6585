package reduce.spirv.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.Op;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.grammar.Strings;

/**
 * An instruction. Its accessors answer with zero or an empty name where a damaged one lacks an
 * operand, so that passes need not check.
 *
 * @param key names it through every edit: its place in the input, from 1. A new instruction has 0
 *     until it joins a module
 * @param type the id of its type, or 0
 * @param result the id that it defines, or 0
 * @param operands the words after those two
 * @param isRegular whether the grammar knows the opcode and accounts for the number of words
 */
public record Instruction(
    int key, int opcode, int type, int result, List<Operand> operands, boolean isRegular) {
  /** In the place of an opcode: the rest of a module, from a word count that cannot be right. */
  public static final int TAIL = -1;

  private static final Operand ABSENT = new Operand(OperandKind.WORD, 0);

  public static Instruction of(int opcode, int type, int result, Operand... operands) {
    return new Instruction(0, opcode, type, result, List.of(operands), true);
  }

  public static Instruction branch(int label) {
    return of(Op.BRANCH, 0, 0, Operand.id(label));
  }

  public boolean is(int other) {
    return opcode == other;
  }

  public Optional<GrammarEntry> form() {
    return Grammar.OPCODES.form(opcode);
  }

  /** The name of the opcode, or empty. */
  public String name() {
    return form().map(GrammarEntry::name).orElse("");
  }

  /** The class of the opcode in the grammar, or empty. */
  public String family() {
    return form().map(GrammarEntry::family).orElse("");
  }

  public int wordCount() {
    return (is(TAIL) ? 0 : 1) + (type == 0 ? 0 : 1) + (result == 0 ? 0 : 1) + operands.size();
  }

  /** The word that holds the count and the opcode. */
  public int firstWord() {
    return wordCount() << 16 | opcode;
  }

  public Operand operand(int index) {
    return index < operands.size() ? operands.get(index) : ABSENT;
  }

  public int word(int index) {
    return operand(index).word();
  }

  /** The ids among the operands. */
  public List<Integer> ids() {
    return operands.stream().filter(Operand::isId).map(Operand::word).toList();
  }

  /** Visits the type, and every operand that is an id or may be one. */
  public void forEachUse(IntConsumer visitor) {
    if (type != 0) {
      visitor.accept(type);
    }
    for (Operand operand : operands) {
      if (operand.mayBeId()) {
        visitor.accept(operand.word());
      }
    }
  }

  /** Whether a word that the grammar does not explain may be this id. */
  public boolean hides(int id) {
    return operands.contains(new Operand(OperandKind.OPAQUE, id));
  }

  /** The first string among the operands, or empty. */
  public String string() {
    return Strings.decode(
        operands.stream()
            .filter(o -> o.kind() == OperandKind.STRING)
            .mapToInt(Operand::word)
            .toArray());
  }

  /** The cases of a switch, each the words of a literal and then a label. */
  public List<List<Operand>> cases() {
    List<List<Operand>> cases = new ArrayList<>();
    int start = 2;
    for (int i = start; i < operands.size(); i++) {
      if (operands.get(i).isId()) {
        cases.add(operands.subList(start, i + 1));
        start = i + 1;
      }
    }
    return cases;
  }

  private boolean isExtended() {
    return operand(1).kind().category() == OperandKind.Category.SET;
  }

  /** Whether it is a debug or non-semantic instruction of an extended set. */
  public boolean isRemark() {
    OperandKind set = operand(1).kind();
    return isExtended() && (set.isNonSemantic() || set.isDebugInfo());
  }

  public boolean isType() {
    return type == 0 && result != 0 && name().startsWith("OpType");
  }

  public boolean isConstant() {
    return name().startsWith("OpConstant") || name().startsWith("OpSpecConstant");
  }

  public boolean isMerge() {
    return is(Op.LOOP_MERGE) || is(Op.SELECTION_MERGE);
  }

  /** Whether it is one of the core's debug instructions: a name, a string, a line or a source. */
  public boolean isNote() {
    return family().equals("Debug");
  }

  public boolean isExecutionMode() {
    return is(Op.EXECUTION_MODE) || is(Op.EXECUTION_MODE_ID);
  }

  public boolean isTerminator() {
    return Op.isTerminator(opcode);
  }

  /** Whether it only says something about its first operand, and goes when that does. */
  public boolean isAnnotation() {
    return Op.isAnnotation(opcode);
  }

  public boolean isAboutMember() {
    return is(Op.MEMBER_NAME) || is(Op.MEMBER_DECORATE) || is(Op.MEMBER_DECORATE_STRING);
  }

  /** The name of the decoration that it applies, or empty. */
  public String decoration() {
    Operand decoration = operand(isAboutMember() ? 2 : 1);
    return decoration.kind().name().equals("Decoration") ? decoration.name() : "";
  }

  public Instruction withKey(int newKey) {
    return new Instruction(newKey, opcode, type, result, operands, isRegular);
  }

  public Instruction withType(int newType) {
    return new Instruction(key, opcode, newType, result, operands, isRegular);
  }

  public Instruction withResult(int newResult) {
    return new Instruction(key, opcode, type, newResult, operands, isRegular);
  }

  public Instruction withOperands(List<Operand> others) {
    return new Instruction(key, opcode, type, result, List.copyOf(others), isRegular);
  }

  /** With another value for an operand, if it has that operand. */
  public Instruction withWord(int index, int word) {
    if (index >= operands.size()) {
      return this;
    }
    List<Operand> changed = new ArrayList<>(operands);
    changed.set(index, operand(index).withWord(word));
    return withOperands(changed);
  }

  /** Without the operands whose places pass the test. */
  public Instruction without(IntPredicate isDropped) {
    IntStream kept = IntStream.range(0, operands.size()).filter(isDropped.negate());
    return withOperands(kept.mapToObj(operands::get).toList());
  }

  /** With the type and the ids among the operands mapped. The result stays. */
  public Instruction mapUses(IntUnaryOperator mapping) {
    int newType = type == 0 ? 0 : mapping.applyAsInt(type);
    List<Operand> changed = null;
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      int word = operand.isId() ? mapping.applyAsInt(operand.word()) : operand.word();
      if (word != operand.word()) {
        changed = changed == null ? new ArrayList<>(operands) : changed;
        changed.set(i, Operand.id(word));
      }
    }
    Instruction mapped = changed == null ? this : withOperands(changed);
    return newType == type ? mapped : mapped.withType(newType);
  }

  /** Whether it is one of the decorations that an interface must have, whatever the bug. */
  public boolean isDemandedDecoration() {
    return decoration()
        .matches(
            "LinkageAttributes|Location|Flat|Binding|DescriptorSet|(?:Buffer)?Block|Offset|ArrayStride|BuiltIn");
  }
}
