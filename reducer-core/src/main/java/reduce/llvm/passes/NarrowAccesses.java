package reduce.llvm.passes;

import java.util.List;
import java.util.Optional;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Type;
import reduce.llvm.model.IrModule;

/**
 * Takes an aggregate out of an access through an opaque pointer: an offset counts bytes, and a load
 * reads only the element that is picked from it.
 */
final class NarrowAccesses extends FunctionPass {
  private static final Type BYTE = new Type.Scalar("i8");

  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction :
        module.dialect().typedPointers() ? List.<Instruction>of() : function.instructions()) {
      Operation operation = instruction.operation();
      if (operation.is("getelementptr") && operation.items().size() > 2) {
        inBytes(operation).ifPresent(offset -> edits.swap(function, instruction, offset, 0.7));
      } else if ((operation.is("extractvalue") || operation.is("extractelement"))
          && !operation.items().isEmpty()) {
        function
            .uses()
            .definition(operation.operand(0).value())
            .filter(source -> source.is("load") && function.uses().users(source.id()).size() == 1)
            .ifPresent(load -> narrow(function, load, instruction, edits));
      }
    }
  }

  /** Keeps the index that is likeliest to matter: the last that is not zero. */
  private static Optional<Operation> inBytes(Operation offset) {
    List<Operand> operands = offset.operands();
    return operands.stream()
        .skip(1)
        .filter(index -> !Constants.isZero(index.value()))
        .reduce((earlier, later) -> later)
        .filter(index -> !(offset.items().get(0) instanceof Type.Scalar))
        .filter(index -> operands.stream().noneMatch(operand -> operand.type().isVector()))
        .map(index -> offset.withItems(List.of(BYTE, operands.get(0), index)));
  }

  private static void narrow(Function function, Instruction load, Instruction pick, Edits edits) {
    function
        .uses()
        .type(pick.id())
        .ifPresent(
            element ->
                edits.add(
                    function,
                    load.id(),
                    "",
                    0.5,
                    body -> {
                      body.delete(load.id());
                      body.swap(pick.id(), load.operation().withItem(0, element));
                    }));
  }
}
