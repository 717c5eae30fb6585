package reduce.llvm.model;

import java.util.function.UnaryOperator;

/** An operation in a block. It has an id even if it has no result. */
public record Instruction(Local id, boolean hasResult, Operation operation) {
  public boolean is(String opcode) {
    return operation.is(opcode);
  }

  public boolean isPhi() {
    return is("phi") && !operation.items().isEmpty();
  }

  public boolean isTerminator() {
    return Opcodes.TERMINATORS.contains(operation.opcode());
  }

  public boolean isPad() {
    return Opcodes.PADS.contains(operation.opcode());
  }

  /** Whether the control flow stays whole without this instruction. */
  public boolean isRemovable() {
    return !isTerminator() && !isPad();
  }

  public Instruction with(Operation newOperation) {
    return new Instruction(id, hasResult, newOperation);
  }

  /** A terminator to stand in this one's place. */
  public Instruction replacedBy(Operation terminator) {
    return new Instruction(hasResult ? id.derive("end") : id, false, terminator);
  }

  public Instruction rewrite(UnaryOperator<Term> rule) {
    return with(operation.rewriteAll(rule));
  }
}
