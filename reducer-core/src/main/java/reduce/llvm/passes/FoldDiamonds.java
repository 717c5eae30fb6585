package reduce.llvm.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reduce.llvm.draft.BodyChanges;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Phi;
import reduce.llvm.ir.Term;
import reduce.llvm.model.IrModule;

/** Turns a branch whose arms are empty, and the phis where they meet, into selects. */
final class FoldDiamonds extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    Map<Local, Block> blocks = new HashMap<>();
    function.blocks().forEach(block -> blocks.put(block.id(), block));
    for (Block head : function.blocks()) {
      List<Local> arms = head.successors();
      if (!head.terminator().is("br") || arms.size() != 2) {
        continue;
      }
      List<Local> sources =
          arms.stream()
              .map(arm -> isEmptyArm(function, blocks.get(arm)) ? arm : head.id())
              .toList();
      Local join =
          sources.get(0).equals(head.id())
              ? arms.get(0)
              : function.flow().successors(arms.get(0)).get(0);
      List<Local> entering = function.flow().predecessors(join);
      if (entering.size() == 2
          && entering.containsAll(sources)
          && !sources.get(0).equals(sources.get(1))
          && !join.equals(head.id())) {
        edits.add(
            function,
            head.terminator().id(),
            "",
            0.4,
            body -> fold(head, sources, requireNonNull(blocks.get(join)), body));
      }
    }
  }

  private static boolean isEmptyArm(Function function, @Nullable Block arm) {
    return arm != null
        && arm.instructions().size() == 1
        && arm.terminator().is("br")
        && arm.successors().size() == 1
        && function.flow().predecessors(arm.id()).size() == 1;
  }

  private static void fold(Block head, List<Local> sources, Block join, BodyChanges body) {
    body.setTerminator(head.terminator().id(), Operation.jump(join.id()));
    for (Instruction phi : join.instructions().stream().filter(Instruction::isPhi).toList()) {
      List<Term> items = new ArrayList<>(List.of(head.terminator().operation().operand(0)));
      Phi.entries(phi.operation()).stream()
          .sorted(Comparator.comparingInt(entry -> sources.indexOf(entry.block())))
          .forEach(entry -> items.add(new Operand(Phi.type(phi.operation()), entry.value())));
      body.update(phi.id(), old -> Operation.of("select").withItems(items));
    }
  }
}
