package reduce.llvm.passes;

import java.util.List;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.ControlFlow;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.model.IrModule;

/** Lets a loop run once: its back edge goes to the exit at its head, or else returns. */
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
      if (choices.size() == 1 && UnlikelyEdits.isShort(function)) {
        edits.add(
            function,
            id,
            "return",
            0.8,
            body -> body.setTerminator(id, Operation.plainReturn(function.result())));
      }
      for (Local exit : choices) {
        if (choices.size() == 2 && !flow.dominates(exit, latch.id())) {
          edits.add(
              function, id, exit.id(), 0.6, body -> body.setTerminator(id, Operation.jump(exit)));
        }
      }
    }
  }
}
