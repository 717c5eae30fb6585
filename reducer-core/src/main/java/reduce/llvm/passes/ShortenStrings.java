package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Field;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Cuts a string in metadata down to one letter. */
final class ShortenStrings implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    TupleRules rules = new TupleRules(module);
    Edits edits = new Edits();
    for (Symbol name : module.nodes().keySet()) {
      BracketedList node = module.node(name).orElseThrow();
      for (int i = 0; i < node.items().size() && !rules.isRigid(name); i++) {
        int index = i;
        Term item = node.items().get(i);
        Term shorter = item.rewrite(ShortenStrings::shorten);
        boolean isRequired =
            item instanceof Field field
                && !field.name().equals("checksum")
                && !DebugInfo.isOptional(node, field.name());
        if (!shorter.equals(item) && (isRequired || item instanceof Word)) {
          edits.add(
              name.text() + " " + item.text() + " 1",
              "",
              isRequired ? 0.02 : 0.7,
              draft -> draft.setItem(name, index, shorter));
        }
      }
    }
    return edits.stream();
  }

  private static Term shorten(Term term) {
    return term instanceof Word word && word.text().matches("(?s)!?\".{2,}\"")
        ? new Word(word.text().startsWith("!") ? "!\"a\"" : "\"a\"")
        : term;
  }
}
