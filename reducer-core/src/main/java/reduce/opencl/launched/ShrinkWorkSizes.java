package reduce.opencl.launched;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Launch;

/** Runs fewer work-items: the first ones, or the last ones with their share of each buffer. */
record ShrinkWorkSizes() implements Pass<LaunchedKernel, Change> {
  @Override
  public Stream<Edit<Change>> edits(LaunchedKernel kernel) {
    Launch launch = kernel.launch();
    return IntStream.of(2, 1, 0)
        .boxed()
        .flatMap(
            dimension -> {
              int global = launch.global().get(dimension);
              int local = launch.local().get(dimension);
              int groups = global / local;
              return IntStream.of(1, 2, local, groups / 2 * local, global / 2, global - local)
                  .flatMap(size -> size == 0 ? IntStream.of(global - 1) : IntStream.of(size))
                  .filter(size -> size > 0 && size < global && (size < local || size % local == 0))
                  .distinct()
                  .boxed()
                  .flatMap(
                      size -> Stream.of(keep(dimension, size, false), keep(dimension, size, true)));
            });
  }

  private static Edit<Change> keep(int dimension, int size, boolean keepsLast) {
    return new Edit<>(
        "work-items",
        dimension + " " + size + " " + keepsLast,
        0.5,
        Change.of(
            List.of(),
            launch -> {
              List<Integer> global = new ArrayList<>(launch.global());
              List<Integer> local = new ArrayList<>(launch.local());
              int old = global.set(dimension, size);
              local.set(dimension, Math.min(size, local.get(dimension)));
              return launch
                  .withSizes(global, local)
                  .withArguments(
                      launch.arguments().stream()
                          .map(argument -> keepsLast ? shifted(argument, old, size) : argument)
                          .toList());
            }));
  }

  /** The start of the buffer moves to its end, since a work-item may read beyond its own share. */
  private static Argument shifted(Argument argument, int items, int kept) {
    List<Long> values = argument.values();
    int start = values.size() / items * (items - kept);
    return argument.with(
        Stream.concat(values.stream().skip(start), values.stream().limit(start)).toList());
  }
}
