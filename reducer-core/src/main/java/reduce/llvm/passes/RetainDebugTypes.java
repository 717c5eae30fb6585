package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Field;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Hangs the debug types directly on the compile unit, and deletes all the code that led to them.
 * The list is bisected afterwards.
 */
final class RetainDebugTypes implements IrPass {
  private static final Set<String> LISTS = Set.of("enums", "retainedTypes", "globals", "imports");

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Symbol> types = module.nodes(DebugInfo::isType);
    Optional<Term> unit =
        module.node(DebugInfo.UNITS).flatMap(units -> units.items().stream().findFirst());
    Edits edits = new Edits();
    if (!types.isEmpty() && unit.orElse(Word.NOTHING) instanceof Symbol name) {
      edits.add("debug types", "", 0.5, draft -> retain(draft, name, types));
    }
    return edits.stream();
  }

  private static void retain(Draft draft, Symbol unit, List<Symbol> types) {
    int last =
        draft.entries().keySet().stream()
            .filter(name -> name.isMetadata() && name.isNumbered())
            .mapToInt(name -> Integer.parseInt(name.text().substring(1)))
            .max()
            .orElse(0);
    Symbol list = new Symbol("!" + (last + 1));
    draft.put(new Definition(list, List.of(), BracketedList.tuple(types)));
    draft.update(
        Definition.class,
        unit,
        old -> {
          BracketedList node = (BracketedList) old.value();
          List<Term> fields =
              new ArrayList<>(
                  Terms.map(
                      node.items(),
                      f ->
                          f instanceof Field field && LISTS.contains(field.name())
                              ? Word.NOTHING
                              : f));
          fields.add(new Field("retainedTypes", list));
          return old.withValue(node.withItems(fields));
        });
    draft.entries().keySet().stream().filter(Symbol::isGlobal).toList().forEach(draft::remove);
  }
}
