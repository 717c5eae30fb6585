package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Linux's /proc tells of processes. Elsewhere it tells nothing. */
final class ProcFileSystem {
  private static final Pattern SPACES = Pattern.compile(" +");

  private ProcFileSystem() {}

  static long residentBytes(ProcessHandle process) {
    return Stream.concat(Stream.of(process), process.descendants())
        .mapToLong(each -> kilobytes(file(each, "status"), "VmRSS:") * 1024)
        .sum();
  }

  /** The value that a variable had when a process started. */
  static Optional<String> variable(ProcessHandle process, String name) {
    String environment = "\0" + read(file(process, "environ"));
    int start = environment.indexOf("\0" + name + "=");
    int end = environment.indexOf('\0', start + 1);
    return start < 0 || end < 0
        ? Optional.empty()
        : Optional.of(environment.substring(start + name.length() + 2, end));
  }

  /** The soft and the hard value of a resource limit, and its unit. */
  static List<String> limits(ProcessHandle process, String label) {
    String all = read(file(process, "limits"));
    int start = all.indexOf(label);
    return start < 0
        ? List.of()
        : List.of(
            SPACES.split(all.substring(start + label.length(), all.indexOf('\n', start)).strip()));
  }

  /**
   * The lowest memory limit of this process's control groups and those above them, in version 1 or
   * 2. The JDK's management beans take long to load, and miss the groups above.
   */
  static long containerBytes(Path root) {
    long lowest = Long.MAX_VALUE;
    for (String line : read(root.resolve("proc/self/cgroup")).lines().toList()) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && (fields[1].isEmpty() || fields[1].contains("memory"))) {
        Path top = root.resolve("sys/fs/cgroup").resolve(fields[1]);
        String name = fields[1].isEmpty() ? "memory.max" : "memory.limit_in_bytes";
        for (Path group = Path.of(top + fields[2]);
            group != null && group.startsWith(top);
            group = group.getParent()) {
          String limit = read(group.resolve(name)).strip();
          lowest = limit.matches("\\d{1,18}") ? Math.min(lowest, Long.parseLong(limit)) : lowest;
        }
      }
    }
    return lowest;
  }

  static long kilobytes(Path file, String label) {
    return read(file)
        .lines()
        .filter(line -> line.startsWith(label))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  private static Path file(ProcessHandle process, String name) {
    return Path.of("/proc", Long.toString(process.pid()), name);
  }

  private static String read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readNBytes(Integer.MAX_VALUE), UTF_8);
    } catch (IOException goneOrNotOurs) {
      return "";
    }
  }
}
