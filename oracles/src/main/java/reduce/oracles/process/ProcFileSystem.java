package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** What Linux's /proc tells of processes. Elsewhere it tells nothing. */
final class ProcFileSystem {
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
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException goneOrNotOurs) {
      return "";
    }
  }
}
