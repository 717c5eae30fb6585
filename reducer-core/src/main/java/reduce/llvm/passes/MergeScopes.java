package reduce.llvm.passes;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Field;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Moves every location and variable into the one described function's own scope. */
final class MergeScopes implements IrPass {
  private static final Set<String> SCOPES =
      Set.of("DISubprogram", "DILexicalBlock", "DILexicalBlockFile");

  /** In one scope nothing is inlined, and two variables must not claim one argument. */
  private static final Set<String> NESTING = Set.of("inlinedAt", "arg");

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Symbol> owners =
        module
            .functions()
            .flatMap(
                function -> Terms.modifier(function.suffix(), Modifier.DEBUG_LOCATION).stream())
            .flatMap(attachment -> attachment.find(Symbol.class).stream())
            .toList();
    // With no function described, any definition will do.
    Stream<Symbol> candidates =
        owners.isEmpty()
            ? module
                .nodes(node -> node.kind().equals("DISubprogram") && !DebugInfo.isDeclaration(node))
                .stream()
                .limit(1)
            : owners.stream().filter(owner -> owners.size() == 1);
    Edits edits = new Edits();
    candidates.forEach(owner -> edits.add("scopes", "", 0.2, draft -> merge(draft, module, owner)));
    return edits.stream();
  }

  private static void merge(Draft draft, IrModule module, Symbol owner) {
    module
        .nodes()
        .forEach(
            (name, node) -> {
              if (SCOPES.contains(node.kind()) && !DebugInfo.isDeclaration(node)) {
                draft.redirect(name, owner);
              }
              for (Field field : Terms.only(Field.class, node.items())) {
                if (NESTING.contains(field.name())) {
                  draft.setItem(name, node.items().indexOf(field), Word.NOTHING);
                }
              }
            });
  }
}
