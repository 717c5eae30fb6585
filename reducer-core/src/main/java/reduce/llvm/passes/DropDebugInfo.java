package reduce.llvm.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Drops all debug info at once. */
final class DropDebugInfo implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    return DebugInfo.isIn(module)
        ? Stream.of(new Edit<>("debug info", "", 0.3, DropDebugInfo::dropAll))
        : Stream.empty();
  }

  private static void dropAll(Draft draft) {
    draft.remove(DebugInfo.UNITS);
    for (Entity entity : draft.entities().toList()) {
      if (entity.name().isGlobal()) {
        draft.put(DebugInfo.strip(entity));
      }
      // Other tuples hold debug info too, such as the locations of a loop.
      List<Term> items =
          draft
              .node(entity.name())
              .filter(BracketedList::isTuple)
              .map(BracketedList::items)
              .orElse(List.of());
      for (int i = 0; i < items.size(); i++) {
        if (draft.node(items.get(i)).filter(node -> !node.isTuple()).isPresent()) {
          draft.setItem(entity.name(), i, Word.NOTHING);
        }
      }
    }
  }
}
