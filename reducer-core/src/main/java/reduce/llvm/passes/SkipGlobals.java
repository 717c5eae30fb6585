package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Uses what a variable or an alias refers to in its place. That shortens a chain or a ring of
 * references without breaking it.
 */
final class SkipGlobals implements IrPass {
  private static final int MAX_SUCCESSORS = 2;

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    for (Variable variable :
        module.all(Variable.class).filter(v -> !v.name().isReserved()).toList()) {
      module.references(variable.name()).stream()
          .flatMap(name -> module.find(Variable.class, name).stream())
          .filter(
              next ->
                  !next.name().equals(variable.name())
                      && address(module, next).equals(address(module, variable)))
          .limit(MAX_SUCCESSORS)
          .forEach(next -> skip(variable, next.name(), edits));
    }
    for (Definition alias : module.all(Definition.class).toList()) {
      if (alias.prefix().contains(new Word("alias")) && alias.value() instanceof Operand aliasee) {
        skip(alias, aliasee.value(), edits);
      }
    }
    return edits.stream();
  }

  private static void skip(Entity global, Term next, Edits edits) {
    Change change =
        draft -> {
          draft.redirect(global.name(), next);
          draft.remove(global.name());
        };
    edits.add(global, next.text(), 0.5, change);
  }

  private static Type address(IrModule module, Variable variable) {
    return module.dialect().pointerTo(variable.content().type(), variable.addressSpace());
  }
}
