package reduce.llvm.passes;

import java.util.List;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Uses;
import reduce.llvm.model.IrModule;

/** Keeps in values, with phis where paths meet, what an alloca only loads and stores. */
final class PromoteAllocas extends FunctionPass {
  @Override
  void list(IrModule module, Function function, Edits edits) {
    List<Instruction> allocas =
        function.instructions().stream().filter(i -> isPromotable(i, function.uses())).toList();
    for (Instruction alloca : allocas) {
      edits.add(
          function,
          alloca.id(),
          "",
          0.1 / allocas.size(),
          body -> new AllocaPromotion(function, alloca).applyTo(body));
    }
  }

  private static boolean isPromotable(Instruction alloca, Uses uses) {
    if (!alloca.is("alloca") || alloca.operation().items().size() != 1) {
      return false;
    }
    Term type = alloca.operation().items().get(0);
    List<Instruction> users = uses.users(alloca.id());
    return users.stream().anyMatch(user -> user.is("load"))
        && users.stream().allMatch(user -> isPlainAccess(user.operation(), alloca.id(), type));
  }

  private static boolean isPlainAccess(Operation user, Local alloca, Term type) {
    return switch (user.items().isEmpty() ? "" : user.opcode()) {
      case "load" -> user.items().size() == 1 || user.items().get(0).equals(type);
      case "store" ->
          user.operand(0).type().equals(type) && !user.operand(0).value().equals(alloca);
      default -> user.isDebugInfo() || user.isLifetimeMarker();
    };
  }
}
