package reduce.llvm.passes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.model.IrModule;

/** Deletes an instruction with all that uses it, where neither can go without the other. */
final class DropWithUsers extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    List<Instruction> all = UnlikelyEdits.in(function);
    for (Instruction instruction : all) {
      Set<Local> doomed = withUsers(function, instruction);
      if (doomed.size() > 1 && doomed.size() < all.size()) {
        edits.add(
            function,
            instruction.id(),
            "",
            UnlikelyEdits.RISK,
            body -> doomed.forEach(body::delete));
      }
    }
  }

  static Set<Local> withUsers(Function function, Instruction first) {
    Set<Local> found = new HashSet<>();
    Deque<Instruction> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Instruction instruction = pending.remove();
      if (instruction.isRemovable() && found.add(instruction.id())) {
        pending.addAll(function.uses().users(instruction.id()));
      }
    }
    return found;
  }
}
