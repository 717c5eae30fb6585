package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Definition;
import reduce.llvm.model.Entity;
import reduce.llvm.model.Function;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Term;
import reduce.llvm.model.Type;
import reduce.llvm.model.Variable;
import reduce.llvm.model.Word;

/**
 * Uses what a variable or an alias refers to in its place. That shortens a chain or a ring of
 * references without breaking it.
 */
final class SkipGlobals implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    for (Entity global :
        module.entities().filter(e -> e.name().isGlobal() && !(e instanceof Function)).toList()) {
      successors(module, global)
          .filter(next -> !next.equals(global.name()))
          .forEach(
              next ->
                  edits.add(
                      global,
                      next.text(),
                      0.5,
                      draft -> {
                        draft.redirect(global.name(), next);
                        draft.remove(global.name());
                      }));
    }
    return edits.stream();
  }

  private static Stream<? extends Term> successors(IrModule module, Entity global) {
    if (global instanceof Variable variable) {
      return module.references(global.name()).stream()
          .filter(name -> !variable.name().isReserved())
          .filter(
              name ->
                  module
                      .find(Variable.class, name)
                      .filter(next -> address(module, next).equals(address(module, variable)))
                      .isPresent())
          .limit(2);
    }
    return Stream.of(((Definition) global).value())
        .filter(
            aliasee ->
                aliasee instanceof Operand
                    && !((Definition) global).prefix().contains(new Word("ifunc")))
        .map(aliasee -> ((Operand) aliasee).value());
  }

  private static Type address(IrModule module, Variable variable) {
    return module.dialect().pointerTo(variable.content().type(), variable.addressSpace());
  }
}
