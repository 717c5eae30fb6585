package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.support.Deletions;
import reduce.llvm.draft.BodyChanges;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.model.IrModule;

/** Deletes a block, and keeps the rest connected. Later blocks go first. */
record DropBlocks(Suspects suspects) implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Deletions<Change> deletions = new Deletions<>();
    for (Function function : module.functions().toList()) {
      for (Block block :
          function.blocks().stream().skip(1).filter(DropBlocks::canGoAlone).toList()) {
        deletions.add(
            Edits.node(function, block.id()),
            Suspicion.of(block.instructions().stream().anyMatch(suspects::include)).weight(),
            draft -> drop(block, draft.body(function.name())));
      }
    }
    return deletions.lastFirst();
  }

  /** A handler goes with the catchswitch that leads to it. */
  private static boolean canGoAlone(Block block) {
    return block.instructions().stream().noneMatch(instruction -> instruction.is("catchpad"));
  }

  private static void drop(Block block, BodyChanges body) {
    body.bypass(block.id());
    block.instructions().stream()
        .filter(Instruction::isRemovable)
        .forEach(i -> body.makeParameter(i.id()));
  }
}
