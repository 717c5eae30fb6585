package reduce.oracles.process;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells which call started a process, whoever has adopted it.
 *
 * <p>A call's mark is a number that its processes inherit as their limit on file locks, which Linux
 * does not enforce. A daemon keeps that when it sheds its environment, its session and its working
 * directory, and no bystander comes by it. A variable stands in where the limit cannot be set.
 */
final class Marks {
  /** Holds the directory of the call. */
  static final String VARIABLE = "REDUCE_SCRATCH";

  /** The limit's name in /proc. */
  static final String LIMIT = "Max file locks";

  /** Empty under a hard limit, which prlimit would fail to exceed. */
  private static final Optional<Path> PRLIMIT =
      Programs.findIn(List.of(Path.of("/usr/bin"), Path.of("/bin")), "prlimit")
          .filter(
              any -> ProcFileSystem.limits(ProcessHandle.current(), LIMIT).contains("unlimited"));

  private Marks() {}

  /** The digits with which all marks of a scratch directory start. The call's number follows. */
  static String prefixOf(Path root) {
    return Long.toString(5_000_000_000L + String.valueOf(root.getFileName()).hashCode());
  }

  /** The mark of the call that runs in a directory. */
  static String of(Path directory) {
    Path root = Scratch.rootOf(directory);
    return prefixOf(root) + root.relativize(directory).getName(0);
  }

  /** The words before a command that mark it as running in a directory. */
  static Stream<String> wordsFor(Path directory) {
    String mark = of(directory);
    return PRLIMIT.stream().flatMap(path -> Stream.of(path.toString(), "--locks=" + mark + ":"));
  }

  /** Ends the processes of the call that runs in a directory. */
  static void endCallIn(Path directory) {
    Path root = Scratch.rootOf(directory);
    endAll(root, call -> !call.equals(root) && directory.startsWith(call));
  }

  /** Ends the processes of some calls, given by their directories, and any they start meanwhile. */
  static void endAll(Path root, Predicate<Path> calls) {
    Set<ProcessHandle> seen = new HashSet<>();
    List<ProcessHandle> found;
    do {
      found =
          ProcessHandle.allProcesses()
              .filter(each -> callOf(each, root).anyMatch(calls) && seen.add(each))
              .toList();
      found.forEach(ProcessHandle::destroyForcibly);
    } while (!found.isEmpty());
  }

  private static Stream<Path> callOf(ProcessHandle process, Path root) {
    String prefix = prefixOf(root);
    return Stream.concat(
        ProcFileSystem.limits(process, LIMIT).stream()
            .filter(mark -> mark.startsWith(prefix))
            .map(mark -> root.resolve(mark.substring(prefix.length()))),
        ProcFileSystem.variable(process, VARIABLE).stream()
            .filter(directory -> (directory + "/").startsWith(root + "/"))
            .map(Path::of));
  }
}
