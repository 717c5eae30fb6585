package reduce.llvm.passes;

import java.util.Comparator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;

/** Deletes a function with its calls. The largest go first, so that later calls are quick. */
record DropFunctions(Suspects suspects) implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    if (hasAllInOneBody(module)) {
      return Stream.empty();
    }
    Cuts cuts = new Cuts();
    for (Entry function :
        module.code().map(module::entry).sorted(Comparator.comparing(Entry::size)).toList()) {
      Symbol name = function.entity().name();
      cuts.add(name.text(), suspects.suspicion(function), draft -> draft.remove(name));
    }
    return cuts.lastFirst();
  }

  /** Then dropping the function leaves nothing that could fail, so its instructions go first. */
  private static boolean hasAllInOneBody(IrModule module) {
    return module.code().count() == 1
        && module.all(Variable.class).findAny().isEmpty()
        && module.nodes().isEmpty()
        && module.functions().anyMatch(function -> !function.removableInstructions().isEmpty());
  }
}
