package reduce.llvm.passes;

import java.util.LinkedHashSet;
import java.util.Set;
import reduce.llvm.edit.Terminators;
import reduce.llvm.model.Block;
import reduce.llvm.model.Function;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Operation;

/** Turns a choice of blocks into a jump to one of them, or drops a case of a switch. */
final class FoldBranches extends FunctionPass {
  /** A larger switch loses its cases first. */
  private static final int MAX_TARGETS = 3;

  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Block block : function.blocks()) {
      Local id = block.terminator().id();
      Operation branch = block.terminator().operation();
      Set<Local> targets = new LinkedHashSet<>(block.successors());
      if (branch.isCall() || (branch.is("br") && branch.items().size() == 1)) {
        continue;
      }
      for (Local target :
          targets.size() <= MAX_TARGETS && !branch.items().isEmpty() ? targets : Set.<Local>of()) {
        edits.add(
            function,
            id,
            target.id(),
            0.6,
            body -> body.setTerminator(id, Terminators.jumpLike(branch, target)));
      }
      for (int i = 2; branch.is("switch") && i < branch.items().size(); i += 2) {
        Operand dropped = branch.operand(i);
        edits.add(
            function,
            id.derive(dropped.text()),
            "",
            1.0 / branch.items().size(),
            body ->
                body.update(
                    id,
                    now ->
                        now.is("switch")
                            ? Terminators.keepCases(now, (value, b) -> !value.equals(dropped))
                            : now));
      }
    }
  }
}
