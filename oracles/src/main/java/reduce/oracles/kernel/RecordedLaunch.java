package reduce.oracles.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Argument.Role;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.ScalarType;
import reduce.opencl.launch.SimFile;
import reduce.oracles.ByteText;
import reduce.oracles.process.OpenClLayer.Enqueued;
import reduce.oracles.process.OpenClLayer.Given;
import reduce.oracles.process.OpenClLayer.Kind;

/**
 * A launch without the program's handles, so that two which do the same are equal.
 *
 * @param arguments where its buffers lay is left out
 * @param contents the bytes of all its buffers, one in each char
 */
public record RecordedLaunch(
    String kernel, List<Long> global, List<Long> local, List<Given> arguments, String contents) {
  /** The size of a group where the program has left it to the driver. */
  private static final long USUAL_GROUP = 64;

  public static RecordedLaunch of(Enqueued launch, byte[] contents) {
    return new RecordedLaunch(
        launch.kernel(),
        launch.global(),
        launch.local().contains(0L) ? groupFor(launch) : launch.local(),
        launch.arguments().stream()
            .map(given -> new Given(given.kind(), given.value(), given.size(), 0, 0))
            .toList(),
        ByteText.asText(contents));
  }

  private static List<Long> groupFor(Enqueued launch) {
    List<Long> local = new ArrayList<>();
    long room = Math.max(1, Math.min(USUAL_GROUP, launch.largestGroup()));
    for (long global : launch.global()) {
      long size = room;
      while (global % size != 0) {
        size--;
      }
      local.add(size);
      room /= size;
    }
    return local;
  }

  /** Why a launch cannot be written down or compared, if it cannot. */
  public static Optional<String> obstacleTo(Enqueued launch) {
    List<Given> arguments = launch.arguments();
    List<Kind> kinds = arguments.stream().map(Given::kind).toList();
    double items = launch.global().stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
    String cause = null;
    if (kinds.contains(Kind.IMAGE) || kinds.contains(Kind.SAMPLER)) {
      cause = "it takes an image or a sampler";
    } else if (kinds.contains(Kind.SVM)) {
      cause = "it takes a pointer to shared virtual memory";
    } else if (kinds.contains(Kind.UNKNOWN)) {
      cause = "an argument was not set, or was set through an extension";
    } else if (!kinds.contains(Kind.BUFFER) || items < 1) {
      cause = "it has no buffer or no work-item, and so no result";
    } else if (launch.offset().stream().anyMatch(offset -> offset != 0)) {
      cause = "it has a global offset";
    } else if (arguments.stream().mapToDouble(Given::size).sum() > Launch.MOST_BYTES) {
      cause = "its arguments have more than " + (Launch.MOST_BYTES >> 20) + " MiB";
    } else if (items > Launch.MOST_WORK_ITEMS) {
      cause = "it has more than " + Launch.MOST_WORK_ITEMS + " work-items";
    } else if (hasUnevenGroups(launch)) {
      cause = "its local size does not divide its global size";
    } else if (overlap(arguments.stream().filter(given -> given.kind() == Kind.BUFFER).toList())) {
      cause = "two of its arguments are the same buffer, or overlap";
    }
    return Optional.ofNullable(cause);
  }

  private static boolean hasUnevenGroups(Enqueued launch) {
    return !launch.local().contains(0L)
        && IntStream.range(0, 3)
            .anyMatch(at -> launch.global().get(at) % launch.local().get(at) != 0);
  }

  private static boolean overlap(List<Given> buffers) {
    return buffers.stream()
        .anyMatch(one -> buffers.stream().filter(other -> startsIn(one, other)).count() > 1);
  }

  private static boolean startsIn(Given one, Given other) {
    return one.memory() == other.memory()
        && one.start() >= other.start()
        && one.start() < other.start() + other.size();
  }

  /**
   * Its text, for a source of some name. The arguments are bytes, which get their parameters' types
   * when they are read.
   */
  public String simFile(String source) {
    List<Argument> all = new ArrayList<>();
    int at = 0;
    for (Given given : arguments) {
      int size = (int) given.size();
      all.add(
          switch (given.kind()) {
            case BUFFER -> bytes(contents.substring(at, at + size), Role.DUMPED);
            case LOCAL -> Argument.filled(ScalarType.UCHAR, size, 0, Role.LOCAL);
            case NULL_POINTER -> bytes("", Role.INPUT);
            default -> bytes(given.value(), Role.INPUT);
          });
      at += given.kind() == Kind.BUFFER ? size : 0;
    }
    return SimFile.print(source, new Launch(kernel, narrowed(global), narrowed(local), all));
  }

  private static Argument bytes(String bytes, Role role) {
    return Argument.of(ScalarType.UCHAR, ByteText.of(bytes), role);
  }

  private static List<Integer> narrowed(List<Long> sizes) {
    return sizes.stream().map(Long::intValue).toList();
  }
}
