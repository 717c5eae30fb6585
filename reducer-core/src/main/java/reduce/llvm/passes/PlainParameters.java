package reduce.llvm.passes;

import java.util.Set;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.model.IrModule;

/**
 * Makes an {@code i32} of a kernel's parameter that only has to be there. Unlike a change of the
 * type itself, this leaves the places that need it alone.
 */
final class PlainParameters extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    if (!function.isKernel() || !module.referrers(Set.of(function.name())).isEmpty()) {
      return;
    }
    for (Operand parameter : function.parameters()) {
      Local id = parameter.local();
      if (!(parameter.type() instanceof Type.Scalar) && function.uses().users(id).isEmpty()) {
        edits.add(
            Edits.node(function, id),
            "",
            0.6,
            draft -> draft.update(Function.class, function.name(), now -> withPlain(id, now)));
      }
    }
  }

  private static Function withPlain(Local id, Function kernel) {
    return kernel.withParameters(
        kernel.parameters().stream()
            .map(old -> old.local().equals(id) ? new Operand(Types.INT, id) : old)
            .toList());
  }
}
