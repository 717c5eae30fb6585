package reduce.llvm.passes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Operation;
import reduce.llvm.model.Type;

/**
 * Leaves of a short function one instruction, or drops one with all that uses it. That leaps over
 * the steps between, each of which may lose the failure.
 */
final class IsolateInstructions extends FunctionPass {
  /** Each edit is a long shot and costs a call. */
  private static final int MAX_INSTRUCTIONS = 12;

  @Override
  void list(IrModule module, Function function, Edits edits) {
    List<Instruction> all =
        function.instructions().stream().filter(Instruction::isRemovable).toList();
    if (all.size() < 3 || all.size() > MAX_INSTRUCTIONS) {
      return;
    }
    for (Instruction instruction : all) {
      Local id = instruction.id();
      if (!instruction.isPhi() && !instruction.is("alloca")) {
        edits.add(
            function,
            id.id(),
            0.9,
            draft -> FlattenFunctions.flatten(draft, function.name(), i -> i.id().equals(id)));
      }
      if (function.isKernel() && !module.dialect().typedPointers()) {
        atParameter(function, instruction.operation())
            .ifPresent(
                moved ->
                    edits.add(
                        function,
                        id.id() + " at a parameter",
                        0.9,
                        draft -> {
                          FlattenFunctions.flatten(draft, function.name(), i -> i.id().equals(id));
                          draft.body(function.name()).update(id, old -> moved);
                        }));
      }
      Set<Local> dependants = withUsers(function, instruction);
      if (dependants.size() > 1 && dependants.size() < all.size()) {
        edits.add(function, id, "", 0.9, body -> dependants.forEach(body::delete));
      }
    }
  }

  /** A kernel may take no private pointer, so a load or store moves to one that it does take. */
  private static Optional<Operation> atParameter(Function kernel, Operation access) {
    return kernel.parameters().stream()
        .filter(
            parameter ->
                (access.is("load") || access.is("store"))
                    && parameter.type() instanceof Type.Pointer)
        .findFirst()
        .map(pointer -> access.withItem(1, new Operand(pointer.type(), pointer.value())));
  }

  private static Set<Local> withUsers(Function function, Instruction first) {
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
