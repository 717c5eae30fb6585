package reduce.llvm.passes;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Entity;
import reduce.llvm.model.Entry;
import reduce.llvm.model.IrModule;

/** Deletes a function with its calls. The largest go first, so that later calls are quick. */
final class DropFunctions implements IrPass {
  private final Suspects suspects;

  DropFunctions(Suspects suspects) {
    this.suspects = suspects;
  }

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Entry> functions =
        module
            .functions()
            .map(module::entry)
            .sorted(Comparator.comparing(Entry::size).reversed())
            .toList();
    double[] risks = Odds.of(functions, suspects::suspicion);
    Edits edits = new Edits();
    for (int i = 0; i < risks.length; i++) {
      Entity function = functions.get(i).entity();
      edits.add(function, "", risks[i], draft -> draft.remove(function.name()));
    }
    return edits.stream();
  }
}
