package reduce.llvm.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.model.IrModule;

/** Drops the debug info of one variable, function or instruction, where some has to stay. */
final class DropDebugInfoSingly implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    for (Entity entity :
        module.entities().filter(e -> isDescribed(e.find(Modifier.class))).toList()) {
      edits.add(
          entity, "", 0.5, draft -> draft.update(Entity.class, entity.name(), DebugInfo::strip));
      if (entity instanceof Function function) {
        listLocations(function, edits);
      }
    }
    return edits.stream();
  }

  private static void listLocations(Function function, Edits edits) {
    for (Instruction instruction : function.instructions()) {
      Local id = instruction.id();
      // A call may be inlined, and then needs a location.
      if (!instruction.operation().isCall() && isDescribed(instruction.operation().tail())) {
        edits.add(
            function,
            id,
            "",
            0.1,
            body -> body.update(id, now -> now.rewriteAll(DebugInfo.DETACH)));
      }
    }
  }

  private static boolean isDescribed(List<? extends Term> modifiers) {
    return Terms.modifier(modifiers, Modifier.DEBUG_LOCATION).isPresent();
  }
}
