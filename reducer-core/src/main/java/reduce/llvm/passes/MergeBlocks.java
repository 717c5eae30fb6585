package reduce.llvm.passes;

import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.model.IrModule;

/** Appends a block to the one block that jumps to it. */
final class MergeBlocks extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Block block : function.blocks()) {
      if (function.flow().continuesOneBlock(block.id())) {
        edits.add(function, block.id(), "", 0.3, body -> body.mergeIntoPredecessor(block.id()));
      }
    }
  }
}
