package reduce.oracles.device;

import java.util.List;

/** One run of a kernel, with three global and three local sizes. */
public record Dispatch(
    String kernel, List<Integer> global, List<Integer> local, List<Argument> arguments) {
  /** A buffer with no bytes is a null pointer. Of local memory, only the length counts. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Argument(Kind kind, byte[] bytes) {}

  /** How an argument is passed. */
  public enum Kind {
    BUFFER,
    VALUE,
    LOCAL
  }
}
