package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.source.Patch;
import reduce.opencl.source.SourceFile;

/** The edits of other passes without the sweep, since what they leave dead can be the trigger. */
public record Bare(List<Pass<SourceFile, Patch>> passes) implements Pass<SourceFile, Patch> {
  @Override
  public Stream<Edit<Patch>> edits(SourceFile source) {
    return passes.stream().flatMap(pass -> pass.edits(source).map(edit -> bare(pass, edit)));
  }

  private static Edit<Patch> bare(Pass<SourceFile, Patch> pass, Edit<Patch> edit) {
    Patch patch = new Patch(edit.change().splices(), Patch.Repair.MEND);
    return new Edit<>(edit.node(), pass.name() + " " + edit.variant(), 1, patch);
  }
}
