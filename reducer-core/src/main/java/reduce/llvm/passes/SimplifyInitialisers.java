package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Constants;
import reduce.llvm.model.Group;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Symbol;
import reduce.llvm.model.Variable;

/** Makes an initialiser zero, as a whole or element by element, and a variable a declaration. */
final class SimplifyInitialisers implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    module
        .all(Variable.class)
        .filter(variable -> variable.isDefined() && !variable.name().isReserved())
        .forEach(variable -> list(module, variable, edits));
    return edits.stream();
  }

  private static void list(IrModule module, Variable variable, Edits edits) {
    Symbol name = variable.name();
    Operand content = variable.content();
    if (!Constants.isZero(content.value())) {
      boolean refers = module.references(name).stream().anyMatch(Symbol::isGlobal);
      edits.add(
          variable,
          "",
          refers ? 0.4 : 0.05,
          draft ->
              draft.update(
                  Variable.class, name, now -> now.withContent(Operand.zero(content.type()))));
    }
    if (content.value() instanceof Group elements) {
      for (int i = 0; i < elements.items().size(); i++) {
        int index = i;
        if (elements.items().get(i) instanceof Operand element
            && !Constants.isZero(element.value())) {
          edits.add(
              name.text() + " " + index,
              "of " + elements.items().size(),
              (element.find(Symbol.class).stream().anyMatch(Symbol::isGlobal) ? 0.9 : 0.3)
                  / elements.items().size(),
              draft -> draft.setItem(name, index, Operand.zero(element.type())));
        }
      }
    }
  }
}
