package reduce.oracles.process;

import java.nio.file.Path;
import java.time.Duration;

/**
 * What one call may use.
 *
 * @param time for all its stages together
 * @param memoryBytes resident, for a stage and its children together
 */
public record Limits(Duration time, long memoryBytes) {
  /** For LLVM's own tools and a first run, whose needs are not known. */
  public static final Limits NONE = new Limits(Duration.ofDays(365), Long.MAX_VALUE);

  private static final long GIBIBYTE = 1L << 30;

  /** A share for each of many cores would take a large, sound compilation for a runaway. */
  private static final int MOST_AT_THE_CAP = 4;

  public Limits withTime(Duration other) {
    return new Limits(other, memoryBytes);
  }

  /**
   * A cap that leaves half of the machine's or the container's memory free when a few calls reach
   * it at once. It does not follow the number of workers, or a verdict would.
   */
  public static long memoryShare() {
    return memoryShare(Path.of("/"), Runtime.getRuntime().availableProcessors());
  }

  static long memoryShare(Path root, int cores) {
    long container = ProcFileSystem.containerBytes(root);
    long machine = ProcFileSystem.kilobytes(root.resolve("proc/meminfo"), "MemTotal:") * 1024;
    return Math.max(
        Math.min(GIBIBYTE, container / 2),
        Math.min(machine, container) / 2 / Math.min(MOST_AT_THE_CAP, cores));
  }
}
