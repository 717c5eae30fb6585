package reduce.opencl.launched;

import java.util.List;
import java.util.function.UnaryOperator;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Launch;
import reduce.opencl.syntax.Splice;

/**
 * What an edit does to a kernel and its launch.
 *
 * @param ofLaunch applies while the arguments are still those of the unedited kernel
 */
public record Change(List<Rewrite> rewrites, UnaryOperator<Launch> ofLaunch) {
  static Change of(List<Splice> splices, UnaryOperator<Launch> ofLaunch) {
    return new Change(
        splices.isEmpty() ? List.of() : List.of(new Rewrite(splices, Rewrite.Repair.SWEEP)),
        ofLaunch);
  }

  static Change ofArgument(int index, List<Splice> splices, UnaryOperator<Argument> change) {
    return of(splices, launch -> launch.with(index, change.apply(launch.arguments().get(index))));
  }
}
