package reduce.llvm.passes;

import java.util.Comparator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.support.Deletions;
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
    Deletions<Change> deletions = new Deletions<>();
    for (Entry function :
        module.code().map(module::entry).sorted(Comparator.comparing(Entry::size)).toList()) {
      Symbol name = function.entity().name();
      deletions.add(
          name.text(), suspects.suspicion(function).weight(), draft -> draft.remove(name));
    }
    return deletions.lastFirst();
  }

  /** Then dropping the function leaves nothing that could fail, so its instructions go first. */
  private static boolean hasAllInOneBody(IrModule module) {
    return module.code().count() == 1
        && module.all(Variable.class).findAny().isEmpty()
        && module.nodes().isEmpty()
        && module.functions().anyMatch(function -> !function.removableInstructions().isEmpty());
  }
}
