package reduce.llvm.passes;

import reduce.llvm.draft.Terminators;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.model.IrModule;

/** Drops a case of a switch, and with it the phi entry of its edge. */
final class DropCases extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Block block : function.blocks()) {
      Local id = block.terminator().id();
      Operation branch = block.terminator().operation();
      for (int item = 2; branch.is("switch") && item < branch.items().size(); item += 2) {
        Operand value = branch.operand(item);
        double risk = 1.0 / branch.items().size();
        edits.add(
            function,
            id.derive(value.text()),
            "",
            risk,
            body -> body.update(id, now -> without(now, value)));
      }
    }
  }

  /** Another edit of the batch may have made the switch a jump. */
  private static Operation without(Operation branch, Operand dropped) {
    return branch.is("switch")
        ? Terminators.keepCases(branch, (value, target) -> !value.equals(dropped))
        : branch;
  }
}
