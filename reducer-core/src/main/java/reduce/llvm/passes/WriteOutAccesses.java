package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.model.IrModule;

/** Writes a builtin that copies, loads or stores as the plain load or store that it performs. */
final class WriteOutAccesses extends FunctionPass {
  private static final Pattern ACCESS =
      Pattern.compile(
          "@(llvm\\.(mem|masked\\.(load|store))|_Z\\d+(vload|vstore|atom|async_work_group))");

  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction call : function.instructions()) {
      if (call.is("call")
          && call.operation()
              .callee()
              .filter(f -> ACCESS.matcher(f.text()).lookingAt())
              .isPresent()) {
        for (Operation access : accesses(call.operation(), function.uses().type(call.id()))) {
          edits.swap(function, call, access, 0.8);
        }
      }
    }
  }

  private static List<Operation> accesses(Operation call, Optional<Type> usedAs) {
    List<Operation> accesses = new ArrayList<>();
    boolean writes = call.items().get(0).equals(Types.VOID);
    for (Operand argument : Terms.only(Operand.class, call.arguments())) {
      if (argument.type() instanceof Type.Pointer pointer) {
        Type type = Optional.ofNullable(pointer.pointee()).or(() -> usedAs).orElse(Types.INT);
        Operand address = new Operand(pointer, argument.value());
        // Of two pointers, the first is the destination.
        if (writes && accesses.isEmpty()) {
          accesses.add(Operation.of("store", Operand.zero(type), address));
        } else if (usedAs.orElse(type).equals(type)) {
          accesses.add(Operation.of("load", type, address));
        }
      }
    }
    return accesses;
  }
}
