package reduce.llvm.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import reduce.llvm.draft.BodyChanges;
import reduce.llvm.draft.Draft;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Terms;
import reduce.llvm.model.IrModule;

/**
 * Lays a function's instructions out in one block, with parameters for its phis. Most failures need
 * no control flow, and this finds that out in one call without losing an instruction.
 */
final class FlattenFunctions extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    if (function.blocks().size() > 1) {
      edits.add(function, "", 0.3, draft -> flatten(draft, function.name(), instruction -> true));
    }
  }

  /** Leaves one block, with the instructions that pass a test and parameters for the rest. */
  static void flatten(Draft draft, Symbol name, Predicate<Instruction> keeps) {
    draft.update(Function.class, name, function -> flattened(function, keeps, draft.body(name)));
  }

  private static Function flattened(
      Function function, Predicate<Instruction> keeps, BodyChanges body) {
    Map<Local, Block> blocks = new HashMap<>();
    function.blocks().forEach(block -> blocks.put(block.id(), block));
    List<Instruction> line = new ArrayList<>();
    Instruction exit =
        function.blocks().get(0).terminator().replacedBy(Operation.plainReturn(function.result()));
    for (Local id : function.flow().reversePostOrder()) {
      Block block = requireNonNull(blocks.get(id));
      for (Instruction instruction : block.beforeTerminator()) {
        if (instruction.isPhi() || instruction.isPad() || !keeps.test(instruction)) {
          body.makeParameter(instruction.id());
        } else {
          line.add(outsideFunclet(instruction));
        }
      }
      if (block.terminator().is("ret") && keeps.test(block.terminator())) {
        exit = block.terminator();
      }
    }
    line.add(exit);
    return function.withBlocks(List.of(function.blocks().get(0).with(line)));
  }

  private static Instruction outsideFunclet(Instruction instruction) {
    Operation call = instruction.operation();
    return call.funclet().isEmpty()
        ? instruction
        : instruction.with(call.withTail(Terms.without(call.tail(), Modifier.BUNDLES::equals)));
  }
}
