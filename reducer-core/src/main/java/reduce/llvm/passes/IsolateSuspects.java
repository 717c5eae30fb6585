package reduce.llvm.passes;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.model.IrModule;

/** Leaves of a function only the instructions that the failure names, alone or with their slice. */
final class IsolateSuspects extends FunctionPass {
  private final Suspects suspects;

  IsolateSuspects(Suspects suspects) {
    this.suspects = suspects;
  }

  @Override
  void list(IrModule module, Function function, Edits edits) {
    List<Instruction> named =
        function.instructions().stream()
            .filter(i -> i.isRemovable() && !i.isPhi() && suspects.include(i))
            .toList();
    if (!named.isEmpty()) {
      offer(function, "alone", named.stream().map(Instruction::id).collect(toSet()), edits);
      offer(function, "slice", slice(function, named), edits);
    }
  }

  private static void offer(Function function, String variant, Set<Local> kept, Edits edits) {
    // A smaller step is what the other passes take anyway.
    if (function.instructions().size() > 2 * kept.size() + 4) {
      edits.add(
          function,
          variant,
          0.3,
          draft -> FlattenFunctions.flatten(draft, function.name(), i -> kept.contains(i.id())));
    }
  }

  /** The instructions, and those that compute their operands, back to the nearest phis. */
  private static Set<Local> slice(Function function, List<Instruction> ends) {
    Set<Local> slice = new HashSet<>();
    Deque<Instruction> pending = new ArrayDeque<>(ends);
    while (!pending.isEmpty()) {
      Instruction instruction = pending.remove();
      if (!instruction.isPhi() && slice.add(instruction.id())) {
        for (Local operand : instruction.operation().find(Local.class)) {
          function.uses().definition(operand).ifPresent(pending::add);
        }
      }
    }
    return slice;
  }
}
