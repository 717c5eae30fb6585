package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Local;

/**
 * Deletes an instruction, dead or not. Its users get a parameter, which unlike a constant gives an
 * optimiser nothing to fold. Users go before what they use.
 */
final class DropInstructions implements IrPass {
  private record Site(Function function, Instruction instruction) {}

  private final Suspects suspects;

  DropInstructions(Suspects suspects) {
    this.suspects = suspects;
  }

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Site> sites = new ArrayList<>();
    module
        .functions()
        .forEach(
            f ->
                f.instructions().stream()
                    .filter(Instruction::isRemovable)
                    .forEach(i -> sites.add(new Site(f, i))));
    Collections.reverse(sites);
    double[] risks = Odds.of(sites, site -> suspects.include(site.instruction()) ? 1 : 0);
    Edits edits = new Edits();
    for (int i = 0; i < risks.length; i++) {
      Local id = sites.get(i).instruction().id();
      edits.add(sites.get(i).function(), id, "", risks[i], body -> body.makeParameter(id));
    }
    return edits.stream();
  }
}
