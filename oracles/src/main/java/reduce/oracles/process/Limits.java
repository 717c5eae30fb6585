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

  /** The same limits with another time. */
  public Limits withTime(Duration other) {
    return new Limits(other, memoryBytes);
  }

  /** A cap that leaves half of the machine's memory free when so many calls reach it at once. */
  public static long memoryShare(int calls) {
    long total = Proc.kilobytes(Path.of("/proc/meminfo"), "MemTotal:") * 1024;
    return Math.max(GIBIBYTE, total / 2 / calls);
  }
}
