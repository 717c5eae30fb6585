package reduce.llvm.passes;

import java.util.List;
import reduce.llvm.draft.Placeholders;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Returns an operand in place of the instruction that uses it and all that follows in its block. An
 * optimiser then has to keep the value, though its chain of users is gone.
 */
final class ReturnValues extends FunctionPass {
  /** Each edit costs a call, and the cuts before leave little more than this. */
  private static final int REACH = 4;

  @Override
  void list(IrModule module, Function function, Edits edits) {
    boolean isShort = UnlikelyEdits.isShort(function);
    for (Block block : function.blocks()) {
      for (Instruction user : lastUsers(block, isShort)) {
        for (Operand result : computedOperands(function, user)) {
          Change change =
              draft ->
                  draft.update(Function.class, function.name(), f -> returning(f, user, result));
          edits.add(function, user.id().id() + " " + result.value().text(), 0.7, change);
        }
      }
    }
  }

  /** In a short function a return may also cut off the blocks that follow. */
  private static List<Instruction> lastUsers(Block block, boolean isShort) {
    boolean returns = block.terminator().is("ret");
    List<Instruction> users = returns ? block.beforeTerminator() : block.instructions();
    int reach = returns ? REACH : isShort && block.terminator().is("br") ? 2 : 0;
    return users.subList(Math.max(0, users.size() - reach), users.size());
  }

  private static List<Operand> computedOperands(Function function, Instruction user) {
    if (user.isPhi() || user.isPad() || user.operation().isDebugInfo()) {
      return List.of();
    }
    // To return an address in place of its use would be to let it escape.
    Term stored =
        user.is("store") && !user.operation().items().isEmpty()
            ? user.operation().operand(0)
            : Word.NOTHING;
    return user.operation().operands().stream()
        .filter(operand -> !(operand.type() instanceof Type.Pointer) || operand.equals(stored))
        .filter(operand -> operand.type().isData())
        .filter(
            o ->
                o.value() instanceof Operation || function.uses().definition(o.value()).isPresent())
        .map(operand -> new Operand(operand.type(), operand.value()))
        .toList();
  }

  private static Function returning(Function function, Instruction user, Operand result) {
    List<Term> asNoKernel = Terms.without(function.prefix(), kind -> kind.endsWith("_kernel"));
    return Placeholders.withResult(
            function.withModifiers(asNoKernel, function.suffix()), result.type())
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
