package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Block;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;

/** Deletes a block, and keeps the rest connected. Later blocks go first. */
final class DropBlocks implements IrPass {
  private record Site(Function function, Block block) {}

  private final Suspects suspects;

  DropBlocks(Suspects suspects) {
    this.suspects = suspects;
  }

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Site> sites = new ArrayList<>();
    module
        .functions()
        .forEach(
            f ->
                f.blocks().stream()
                    .skip(1)
                    .filter(DropBlocks::canGoAlone)
                    .forEach(b -> sites.add(new Site(f, b))));
    Collections.reverse(sites);
    double[] risks =
        Odds.of(
            sites,
            site -> site.block().instructions().stream().anyMatch(suspects::include) ? 1 : 0);
    Edits edits = new Edits();
    for (int i = 0; i < risks.length; i++) {
      Block block = sites.get(i).block();
      edits.add(
          sites.get(i).function(),
          block.id(),
          "",
          risks[i],
          body -> {
            body.bypass(block.id());
            block.instructions().stream()
                .filter(Instruction::isRemovable)
                .map(Instruction::id)
                .forEach(body::makeParameter);
          });
    }
    return edits.stream();
  }

  /** A handler goes with the catchswitch that leads to it. */
  private static boolean canGoAlone(Block block) {
    return block.instructions().stream().noneMatch(instruction -> instruction.is("catchpad"));
  }
}
