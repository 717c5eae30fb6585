package reduce.llvm.passes;

import java.util.Optional;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Type;
import reduce.llvm.model.IrModule;

/**
 * Leaves one instruction of a short function. That leaps over the steps between, each of which may
 * lose the failure.
 */
final class IsolateInstructions extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction : UnlikelyEdits.in(function)) {
      Operation operation = instruction.operation();
      if (!instruction.isPhi() && !instruction.is("alloca")) {
        edits.add(
            function, instruction.id().id(), UnlikelyEdits.RISK, leaving(function, instruction));
      }
      // A kernel may take no private pointer, so an access moves to one that it does take.
      boolean isAccess = operation.is("load") || operation.is("store");
      if (isAccess && function.isKernel() && !module.dialect().typedPointers()) {
        for (Operand pointer : firstPointer(function).stream().toList()) {
          Instruction moved = instruction.with(operation.withItem(1, pointer));
          edits.add(
              function, moved.id().id() + " moved", UnlikelyEdits.RISK, leaving(function, moved));
        }
      }
    }
  }

  private static Change leaving(Function function, Instruction alone) {
    return draft -> {
      FlattenFunctions.flatten(draft, function.name(), other -> other.id().equals(alone.id()));
      draft.body(function.name()).update(alone.id(), old -> alone.operation());
    };
  }

  private static Optional<Operand> firstPointer(Function function) {
    return function.parameters().stream()
        .filter(parameter -> parameter.type() instanceof Type.Pointer)
        .map(parameter -> new Operand(parameter.type(), parameter.value()))
        .findFirst();
  }
}
