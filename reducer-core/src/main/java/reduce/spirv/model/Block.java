package reduce.spirv.model;

import java.util.List;
import java.util.Optional;
import reduce.spirv.grammar.Op;

/** A label and the instructions up to the next. In a damaged module they may be in any order. */
public record Block(Instruction label, List<Instruction> instructions) {
  public int id() {
    return label.result();
  }

  /** The last terminator. An unknown instruction at the end is taken for one. */
  public Optional<Instruction> terminator() {
    for (int i = instructions.size() - 1; i >= 0; i--) {
      if (instructions.get(i).isTerminator()) {
        return Optional.of(instructions.get(i));
      }
    }
    return instructions.stream().reduce((a, b) -> b).filter(last -> last.form().isEmpty());
  }

  public boolean endsIn(int opcode) {
    return terminator().filter(terminator -> terminator.is(opcode)).isPresent();
  }

  /** The distinct labels that the terminator names, or may name. */
  public List<Integer> targets() {
    Instruction last = terminator().orElse(null);
    if (last == null || (last.isTerminator() && !Op.isBranch(last.opcode()))) {
      return List.of();
    }
    return last.operands().stream()
        .skip(last.is(Op.BRANCH_CONDITIONAL) || last.is(Op.SWITCH) ? 1 : 0)
        .filter(Operand::mayBeId)
        .map(Operand::word)
        .distinct()
        .toList();
  }

  public Optional<Instruction> merge() {
    return instructions.stream().filter(Instruction::isMerge).findFirst();
  }

  /** The merge block and, of a loop, the continue target. */
  public List<Integer> declaredTargets() {
    return merge().map(Block::declaredTargets).orElse(List.of());
  }

  public static List<Integer> declaredTargets(Instruction merge) {
    return merge.is(Op.LOOP_MERGE) ? List.of(merge.word(0), merge.word(1)) : List.of(merge.word(0));
  }

  public List<Instruction> phis() {
    return instructions.stream().filter(instruction -> instruction.is(Op.PHI)).toList();
  }

  /** All but the terminator and the merge instruction. */
  public List<Instruction> body() {
    int last = terminator().map(Instruction::key).orElse(-1);
    return instructions.stream()
        .filter(i -> !i.isMerge() && !(i.key() == last && (i.isTerminator() || !i.isRegular())))
        .toList();
  }

  public Block with(List<Instruction> others) {
    return new Block(label, others);
  }
}
