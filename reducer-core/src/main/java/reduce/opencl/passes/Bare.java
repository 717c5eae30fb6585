package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;

/** The edits of other passes without the sweep, since what they leave dead can be the trigger. */
public record Bare(List<Pass<Source, Rewrite>> passes) implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return passes.stream().flatMap(pass -> pass.edits(source).map(edit -> bare(pass, edit)));
  }

  private static Edit<Rewrite> bare(Pass<Source, Rewrite> pass, Edit<Rewrite> edit) {
    Rewrite rewrite = new Rewrite(edit.change().splices(), Rewrite.Repair.MEND);
    return new Edit<>(edit.node(), pass.name() + " " + edit.variant(), 1, rewrite);
  }
}
