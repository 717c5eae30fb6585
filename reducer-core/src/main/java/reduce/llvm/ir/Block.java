package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A basic block. It has one instruction at least, and the last is its terminator. */
public record Block(Local id, List<Instruction> instructions) {
  public Instruction terminator() {
    return instructions.get(instructions.size() - 1);
  }

  public List<Instruction> beforeTerminator() {
    return instructions.subList(0, instructions.size() - 1);
  }

  /** The blocks that this one leads to, once for each edge. */
  public List<Local> successors() {
    return terminator().operation().labels();
  }

  public boolean isPad() {
    return instructions.stream().anyMatch(Instruction::isPad);
  }

  public Block with(List<Instruction> newInstructions) {
    return new Block(id, newInstructions);
  }

  public Block withTerminator(Instruction terminator) {
    List<Instruction> all = new ArrayList<>(beforeTerminator());
    all.add(terminator);
    return with(all);
  }

  /** This block with each instruction replaced, or left out where the change gives null. */
  public Block map(InstructionChange change) {
    List<Instruction> changed = new ArrayList<>(instructions.size());
    for (Instruction instruction : instructions) {
      Instruction replacement = change.apply(instruction);
      if (replacement != null) {
        changed.add(replacement);
      }
    }
    return with(changed);
  }

  /** Says what becomes of an instruction. */
  @FunctionalInterface
  public interface InstructionChange {
    /** The instruction's replacement, or null to delete it. */
    @Nullable Instruction apply(Instruction instruction);
  }
}
