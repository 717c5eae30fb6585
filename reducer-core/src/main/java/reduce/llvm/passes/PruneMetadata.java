package reduce.llvm.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Cuts a large graph of metadata near its roots, where one edit takes much of it away. */
final class PruneMetadata implements IrPass {
  private static final int LARGE_GRAPH = 500;
  private static final int NEAREST_TUPLES = 32;

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    if (module.nodes().size() < LARGE_GRAPH) {
      return Stream.empty();
    }
    Stream<Symbol> roots =
        module.entries().keySet().stream().filter(name -> !name.isMetadata() || !name.isNumbered());
    List<Symbol> nearest =
        module.reachableFrom(roots).stream()
            .filter(name -> module.node(name).filter(BracketedList::isTuple).isPresent())
            .limit(NEAREST_TUPLES)
            .toList();
    return DropMetadataElements.of(module, nearest, 1);
  }
}
