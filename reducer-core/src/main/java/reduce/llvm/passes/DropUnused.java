package reduce.llvm.passes;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Deletes a variable, declaration or alias that no function reaches, {@code llvm.used} too. */
final class DropUnused implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Set<Symbol> used = module.reachableFrom(module.code().map(Entity::name));
    List<Entity> unused =
        module.entities().filter(e -> e.name().isGlobal() && !used.contains(e.name())).toList();
    // With no code left, the failure has to come from one of these.
    double risk = (used.isEmpty() ? 0.9 : 0.03) / unused.size();
    Edits edits = new Edits();
    unused.forEach(global -> edits.add(global, "", risk, draft -> draft.remove(global.name())));
    return edits.stream();
  }
}
