package reduce.llvm.passes;

import java.util.Comparator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Entry;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Symbol;

/** Deletes a function with its calls. The largest go first, so that later calls are quick. */
record DropFunctions(Suspects suspects) implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Cuts cuts = new Cuts();
    for (Entry function :
        module.functions().map(module::entry).sorted(Comparator.comparing(Entry::size)).toList()) {
      Symbol name = function.entity().name();
      cuts.add(name.text(), suspects.suspicion(function), draft -> draft.remove(name));
    }
    return cuts.lastFirst();
  }
}
