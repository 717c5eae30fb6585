package reduce.llvm.passes;

import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Drops an argument that a call passes beyond the parameters of a variadic function. */
final class DropArguments extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction : function.instructions()) {
      Operation call = instruction.operation();
      // A builtin such as printf knows how many to expect.
      Function callee =
          call.callee().flatMap(name -> module.find(Function.class, name)).orElse(null);
      if (callee != null && callee.variadic() && !callee.isBuiltin()) {
        int first = Operation.CALLEE + 1 + callee.parameters().size();
        for (int item = first; item <= call.operands().size(); item++) {
          Term argument = call.items().get(item);
          Local id = instruction.id();
          edits.add(
              function,
              id.derive("argument" + item),
              argument.text(),
              0.1,
              body -> body.update(id, now -> without(now, argument, first)));
        }
      }
    }
  }

  /** By content, since other edits of the batch shift the positions. */
  private static Operation without(Operation call, Term argument, int first) {
    int item = call.items().lastIndexOf(argument);
    return item < first ? call : call.withItem(item, Word.NOTHING);
  }
}
