package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Phi;
import reduce.llvm.ir.Term;

/** Appends blocks to their only predecessors. */
final class BlockMerger {
  private BlockMerger() {}

  static Function run(Function function, Set<Local> wanted) {
    if (wanted.isEmpty()) {
      return function;
    }
    Map<Local, Block> absorbed = new HashMap<>();
    for (Block block : function.blocks()) {
      if (wanted.contains(block.id()) && function.flow().continuesOneBlock(block.id())) {
        absorbed.put(block.id(), block);
      }
    }
    Map<Local, Local> owners = new HashMap<>();
    Map<Local, Term> phiValues = new LinkedHashMap<>();
    List<Block> blocks = new ArrayList<>();
    for (Block head : function.blocks()) {
      if (absorbed.containsKey(head.id())) {
        continue;
      }
      List<Instruction> instructions = new ArrayList<>(head.instructions());
      for (Block next = next(head, absorbed); next != null; next = next(next, absorbed)) {
        owners.put(next.id(), head.id());
        instructions.remove(instructions.size() - 1);
        for (Instruction instruction : next.instructions()) {
          if (instruction.isPhi()) {
            phiValues.put(instruction.id(), Phi.entries(instruction.operation()).get(0).value());
          } else {
            instructions.add(instruction);
          }
        }
      }
      blocks.add(head.with(instructions));
    }
    return Substitution.apply(function.withBlocks(blocks).substitute(owners), phiValues);
  }

  private static @Nullable Block next(Block block, Map<Local, Block> absorbed) {
    return block.terminator().is("br") ? absorbed.get(block.successors().get(0)) : null;
  }
}
