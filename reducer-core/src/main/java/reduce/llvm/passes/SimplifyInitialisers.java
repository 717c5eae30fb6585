package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Modifiers;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Makes an initialiser zero, as a whole or element by element, and then drops it. */
final class SimplifyInitialisers implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Set<Symbol> aliased = module.aliased();
    Edits edits = new Edits();
    module
        .all(Variable.class)
        .filter(variable -> variable.isDefined() && !variable.name().isReserved())
        .forEach(variable -> list(module, variable, aliased, edits));
    return edits.stream();
  }

  private static void list(IrModule module, Variable variable, Set<Symbol> aliased, Edits edits) {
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
    if (Constants.isZero(content.value()) && !aliased.contains(name)) {
      edits.add(
          variable,
          "external",
          0.2,
          draft -> draft.update(Variable.class, name, SimplifyInitialisers::declaration));
    }
    if (content.value() instanceof BracketedList elements) {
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

  private static Variable declaration(Variable variable) {
    List<Term> prefix = new ArrayList<>(List.of(new Word("external")));
    prefix.addAll(Terms.without(variable.prefix(), Modifiers::needsBody));
    return new Variable(
        variable.name(),
        prefix,
        variable.content().withValue(Word.NOTHING),
        Terms.without(variable.suffix(), "comdat"::equals));
  }
}
