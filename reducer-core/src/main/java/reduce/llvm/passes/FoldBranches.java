package reduce.llvm.passes;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.llvm.draft.Terminators;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.model.IrModule;

/** Turns a choice of blocks into a jump to one of them. */
final class FoldBranches extends FunctionPass {
  /** A larger switch loses its cases first. */
  private static final int MAX_TARGETS = 3;

  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Block block : function.blocks()) {
      Local id = block.terminator().id();
      Operation branch = block.terminator().operation();
      Set<Local> targets = new LinkedHashSet<>(block.successors());
      boolean isChoice = !branch.isCall() && branch.items().size() > 1;
      if (isChoice && targets.size() <= MAX_TARGETS) {
        for (Local target : targets) {
          // Another edit of the batch may take attachments off the branch.
          UnaryOperator<Operation> fold = current -> Terminators.jumpLike(current, target);
          edits.add(function, id, target.id(), 0.6, body -> body.update(id, fold));
        }
      }
    }
  }
}
