package reduce.opencl.launch;

import java.util.ArrayList;
import java.util.List;

/**
 * One run of a kernel.
 *
 * @param global the number of work-items in each of three dimensions
 * @param local the same for one work-group
 */
public record Launch(
    String kernel, List<Integer> global, List<Integer> local, List<Argument> arguments) {
  /** The reference is an interpreter, and each candidate carries its launch as text. */
  public static final int MOST_BYTES = 4 << 20;

  public static final int MOST_WORK_ITEMS = 1 << 20;

  public int workItems() {
    return global.get(0) * global.get(1) * global.get(2);
  }

  public Launch withSizes(List<Integer> otherGlobal, List<Integer> otherLocal) {
    return new Launch(kernel, List.copyOf(otherGlobal), List.copyOf(otherLocal), arguments);
  }

  public Launch withArguments(List<Argument> others) {
    return new Launch(kernel, global, local, List.copyOf(others));
  }

  public Launch with(int index, Argument argument) {
    List<Argument> changed = new ArrayList<>(arguments);
    changed.set(index, argument);
    return withArguments(changed);
  }
}
