package reduce.llvm.ir;

import java.util.function.UnaryOperator;

/**
 * An operation in a block. It has an id even if it has no result.
 *
 * @param offset where it stood in the input's text, whatever has become of it since; negative for
 *     one that an edit made up
 */
public record Instruction(Local id, boolean hasResult, Operation operation, int offset) {
  /** An instruction that the input did not have. */
  public Instruction(Local id, boolean hasResult, Operation operation) {
    this(id, hasResult, operation, -1);
  }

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
    return new Instruction(id, hasResult, newOperation, offset);
  }

  /** A terminator to stand in this one's place. */
  public Instruction replacedBy(Operation terminator) {
    return new Instruction(hasResult ? id.derive("end") : id, false, terminator, offset);
  }

  public Instruction rewrite(UnaryOperator<Term> rule) {
    return with(operation.rewriteAll(rule));
  }
}
