package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import reduce.llvm.model.Block;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Operation;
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
        for (Operand operand :
            user.isPhi() || user.isPad() ? List.<Operand>of() : user.operation().operands()) {
          boolean isComputed =
              operand.value() instanceof Operation
                  || function.uses().definition(operand.value()).isPresent();
          if (isComputed && operand.type().isData() && !user.operation().isDebugInfo()) {
            Operand result = new Operand(operand.type(), operand.value());
            edits.add(
                function,
                user.id().id() + " " + operand.value().text(),
                0.7,
                draft ->
                    draft.update(Function.class, function.name(), f -> returning(f, user, result)));
          }
        }
      }
    }
  }

  private static Function returning(Function function, Instruction user, Operand result) {
    return function
        .withModifiers(
            Terms.without(function.prefix(), kind -> kind.endsWith("_kernel")), function.suffix())
        .withResult(result.type())
        .mapBlocks(
            block -> {
              int position =
                  block.instructions().stream().map(Instruction::id).toList().indexOf(user.id());
              if (position < 0) {
                return block;
              }
              List<Instruction> instructions =
                  new ArrayList<>(block.instructions().subList(0, position));
              instructions.add(block.terminator().replacedBy(Operation.of("ret", result)));
              return block.with(instructions);
            });
  }
}
