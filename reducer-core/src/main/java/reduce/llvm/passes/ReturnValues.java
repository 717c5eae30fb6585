package reduce.llvm.passes;

import java.util.List;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Block;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Operation;
import reduce.llvm.model.Term;
import reduce.llvm.model.Terms;

/**
 * Returns an operand in place of the instruction that uses it and all that follows in its block. An
 * optimiser then has to keep the value, though its chain of users is gone.
 */
final class ReturnValues extends FunctionPass {
  /** Each edit costs a call, and the cuts before leave little more than this. */
  private static final int REACH = 4;

  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Block block : function.blocks()) {
      List<Instruction> users = block.terminator().is("ret") ? block.beforeTerminator() : List.of();
      for (Instruction user : users.subList(Math.max(0, users.size() - REACH), users.size())) {
        for (Operand result : computedOperands(function, user)) {
          Change change =
              draft ->
                  draft.update(Function.class, function.name(), f -> returning(f, user, result));
          edits.add(function, user.id().id() + " " + result.value().text(), 0.7, change);
        }
      }
    }
  }

  private static List<Operand> computedOperands(Function function, Instruction user) {
    if (user.isPhi() || user.isPad() || user.operation().isDebugInfo()) {
      return List.of();
    }
    return user.operation().operands().stream()
        .filter(operand -> operand.type().isData())
        .filter(
            o ->
                o.value() instanceof Operation || function.uses().definition(o.value()).isPresent())
        .map(operand -> new Operand(operand.type(), operand.value()))
        .toList();
  }

  private static Function returning(Function function, Instruction user, Operand result) {
    List<Term> asNoKernel = Terms.without(function.prefix(), kind -> kind.endsWith("_kernel"));
    return function
        .withModifiers(asNoKernel, function.suffix())
        .withResult(result.type())
        .mapBlocks(block -> endingAt(block, user.id(), Operation.of("ret", result)));
  }

  private static Block endingAt(Block block, Local instruction, Operation exit) {
    int position = block.instructions().stream().map(Instruction::id).toList().indexOf(instruction);
    return position < 0
        ? block
        : block
            .with(block.instructions().subList(0, position + 1))
            .withTerminator(block.terminator().replacedBy(exit));
  }
}
