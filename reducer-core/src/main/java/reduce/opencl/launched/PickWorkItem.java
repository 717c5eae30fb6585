package reduce.opencl.launched;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.launch.Launch;
import reduce.opencl.syntax.Constants;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;

/**
 * Runs one work-item or one work-group alone, with its ids written into the code. With a single
 * work-item no edit can bring in a race.
 *
 * @param failure the original's output, whose wrong elements suggest the work-items
 */
record PickWorkItem(String failure) implements Pass<LaunchedKernel, Change> {
  private static final Pattern WRONG_ELEMENT = Pattern.compile("\\[(\\d{1,9})] of (\\d{1,9})\\b");

  private static final List<Integer> ONE = List.of(1, 1, 1);
  private static final int MOST_ITEMS = 6;
  private static final int MOST_GROUPS = 3;

  @Override
  public Stream<Edit<Change>> edits(LaunchedKernel kernel) {
    Launch launch = kernel.launch();
    int items = launch.workItems();
    Stream<Integer> suspects =
        WRONG_ELEMENT
            .matcher(failure)
            .results()
            .map(found -> Long.parseLong(found.group(1)) * items / Long.parseLong(found.group(2)))
            .map(Long::intValue);
    List<List<Integer>> ids =
        Stream.concat(suspects, IntStream.range(0, Math.min(items, MOST_ITEMS)).boxed())
            .map(item -> idOf(item, launch.global()))
            .toList();
    return Stream.concat(
        ids.stream()
            .filter(any -> items > 1)
            .distinct()
            .limit(MOST_ITEMS)
            .map(id -> pick(kernel, id, ONE)),
        ids.stream()
            .filter(any -> !launch.global().equals(launch.local()))
            .map(id -> startOfGroup(id, launch.local()))
            .distinct()
            .limit(MOST_GROUPS)
            .map(id -> pick(kernel, id, launch.local())));
  }

  private static List<Integer> idOf(int item, List<Integer> sizes) {
    int rows = item / sizes.get(0);
    return List.of(item % sizes.get(0), rows % sizes.get(1), rows / sizes.get(1));
  }

  private static List<Integer> startOfGroup(List<Integer> id, List<Integer> local) {
    return IntStream.range(0, 3).mapToObj(at -> id.get(at) - id.get(at) % local.get(at)).toList();
  }

  private static Edit<Change> pick(LaunchedKernel kernel, List<Integer> id, List<Integer> sizes) {
    List<Splice> splices = new ArrayList<>();
    for (Node call : kernel.source().nodes(NodeKind.CALL).toList()) {
      List<Node> arguments = call.last().children();
      if (arguments.size() == 1 && Constants.isConstant(arguments.get(0))) {
        long dimension = Constants.value(arguments.get(0));
        if (dimension >= 0 && dimension < 3) {
          valueOf(call, (int) dimension, kernel.launch(), id, sizes)
              .ifPresent(value -> splices.add(Splice.replace(call, value)));
        }
      }
    }
    return new Edit<>(
        "work-items",
        id + " " + sizes,
        0.3,
        Change.of(splices, old -> old.withSizes(sizes, sizes)));
  }

  /** What takes the place of a call, unless that still gives what it gave. */
  private static Optional<String> valueOf(
      Node call, int dimension, Launch launch, List<Integer> id, List<Integer> sizes) {
    int start = id.get(dimension);
    int global = launch.global().get(dimension);
    int local = launch.local().get(dimension);
    int size = sizes.get(dimension);
    String name = call.child(0).spelling();
    if (name.equals("get_global_id") && size > 1 && start > 0) {
      return Optional.of("(" + call.spelling() + " + " + start + ")");
    }
    Optional<Integer> value =
        switch (name) {
          case "get_global_id" -> Optional.of(start).filter(old -> old != 0);
          case "get_local_id" -> Optional.of(start % local).filter(old -> old != 0);
          case "get_group_id" -> Optional.of(start / local).filter(old -> old != 0);
          case "get_global_size" -> Optional.of(global).filter(old -> old != size);
          case "get_local_size" -> Optional.of(local).filter(old -> old != size);
          case "get_num_groups" -> Optional.of(global / local).filter(old -> old != 1);
          default -> Optional.empty();
        };
    return value.map(String::valueOf);
  }
}
