package reduce.llvm.passes;

import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.support.Deletions;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.model.IrModule;

/**
 * Deletes an instruction, dead or not. Its users get a parameter, which unlike a constant gives an
 * optimiser nothing to fold. Users go before what they use, but stores go last: where any of
 * several instructions would do, a store is the shortest that no optimiser deletes.
 */
record DropInstructions(Suspects suspects) implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Deletions<Change> deletions = new Deletions<>();
    add(module, instruction -> instruction.is("store"), deletions);
    add(module, instruction -> !instruction.is("store"), deletions);
    return deletions.lastFirst();
  }

  private void add(IrModule module, Predicate<Instruction> sort, Deletions<Change> deletions) {
    for (Function function : module.functions().toList()) {
      for (Instruction instruction :
          function.removableInstructions().stream().filter(sort).toList()) {
        deletions.add(
            Edits.node(function, instruction.id()),
            Suspicion.of(suspects.include(instruction)).weight(),
            draft -> draft.body(function.name()).makeParameter(instruction.id()));
      }
    }
  }
}
