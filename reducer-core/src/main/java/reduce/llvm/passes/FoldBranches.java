package reduce.llvm.passes;

import java.util.LinkedHashSet;
import java.util.Set;
import reduce.llvm.edit.Terminators;
import reduce.llvm.model.Block;
import reduce.llvm.model.Function;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Operation;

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
          Operation jump = Terminators.jumpLike(branch, target);
          edits.add(function, id, target.id(), 0.6, body -> body.setTerminator(id, jump));
        }
      }
    }
  }
}
