package reduce.llvm.passes;

import java.util.List;
import reduce.llvm.model.Block;
import reduce.llvm.model.ControlFlow;
import reduce.llvm.model.Function;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Operation;

/** Lets a loop that is tested at its head run once: its back edge goes to its exit. */
final class UnrollLoops extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    ControlFlow flow = function.flow();
    for (Block latch : function.blocks()) {
      List<Local> successors = flow.successors(latch.id());
      if (!latch.terminator().is("br")
          || successors.size() != 1
          || !flow.dominates(successors.get(0), latch.id())) {
        continue;
      }
      Local id = latch.terminator().id();
      List<Local> choices = flow.successors(successors.get(0));
      for (Local exit : choices) {
        if (choices.size() == 2 && !flow.dominates(exit, latch.id())) {
          edits.add(
              function, id, exit.id(), 0.6, body -> body.setTerminator(id, Operation.jump(exit)));
        }
      }
    }
  }
}
