package reduce.llvm.passes;

import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;

/**
 * Deletes an instruction, dead or not. Its users get a parameter, which unlike a constant gives an
 * optimiser nothing to fold. Users go before what they use.
 */
record DropInstructions(Suspects suspects) implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Cuts cuts = new Cuts();
    for (Function function : module.functions().toList()) {
      for (Instruction instruction : function.removableInstructions()) {
        cuts.add(
            Edits.node(function, instruction.id()),
            Cuts.Suspicion.of(suspects.include(instruction)),
            draft -> draft.body(function.name()).makeParameter(instruction.id()));
      }
    }
    return cuts.lastFirst();
  }
}
