package reduce.llvm.passes;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.support.Deletions;
import reduce.llvm.draft.Draft;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Field;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Drops a field of a debug info node, or makes plain one that the node must have. */
final class DropMetadataFields implements IrPass {
  private static final Word DEFINITION = new Word("DISPFlagDefinition");
  private static final Set<String> CHECKSUM = Set.of("checksumkind", "checksum");

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Symbol> names = module.nodes(node -> !node.isTuple());
    Edits edits = new Edits();
    for (Symbol name : names) {
      BracketedList node = module.node(name).orElseThrow();
      for (Field field : Terms.only(Field.class, node.items())) {
        boolean isLink = field.value() instanceof Symbol && !field.name().equals("file");
        double risk = (isLink ? 0.4 : 0.01) * Deletions.crowding(names.size());
        String id = name.text() + " " + field.name();
        int index = node.items().indexOf(field);
        if (DebugInfo.isOptional(node, field.name())) {
          edits.add(id, "", risk, draft -> draft.setItem(name, index, Word.NOTHING));
        } else if (DebugInfo.mayBeNull(module, node, field)) {
          edits.add(
              id,
              "",
              risk,
              draft -> draft.setItem(name, index, new Field(field.name(), new Word("null"))));
        } else if (field.name().equals("spFlags") && field.text().contains(DEFINITION.text())) {
          edits.add(
              id,
              "",
              risk,
              draft -> draft.setItem(name, index, new Field(field.name(), DEFINITION)));
        } else if (field.name().equals("checksum")) {
          edits.add(id, "", risk, draft -> dropChecksum(draft, name, node));
        }
      }
    }
    return edits.stream();
  }

  private static void dropChecksum(Draft draft, Symbol name, BracketedList file) {
    for (Field field : Terms.only(Field.class, file.items())) {
      if (CHECKSUM.contains(field.name())) {
        draft.setItem(name, file.items().indexOf(field), Word.NOTHING);
      }
    }
  }
}
