package reduce.oracles.process;

import java.time.Duration;
import java.util.Optional;

/**
 * What a command did.
 *
 * @param stage the index of the first stage that failed, or of the last if none did
 * @param termination how that stage ended
 * @param status its exit status; 128 and the signal's number if a signal ended it
 * @param output what it printed
 * @param earlierOutput what the stages before it printed
 * @param time how long all of them took
 * @param written the file that the caller asked for, if the command wrote it, however it ended
 */
public record Run(
    int stage,
    Termination termination,
    int status,
    String output,
    String earlierOutput,
    Duration time,
    Optional<byte[]> written) {
  /** Whether a process ended by itself, or at which limit it was ended. */
  public enum Termination {
    EXITED,
    OUT_OF_TIME,
    OUT_OF_MEMORY
  }

  /** Whether every stage exited with status 0. */
  public boolean succeeded() {
    return termination == Termination.EXITED && status == 0;
  }

  /** The file that the caller asked for, if the command succeeded and wrote it. */
  public Optional<byte[]> product() {
    return written.filter(file -> succeeded());
  }

  public String allOutput() {
    return earlierOutput + output;
  }

  /** Where a failure may show: in the output of the stage that failed, or else in that of any. */
  public String outputOfFailure() {
    return succeeded() ? allOutput() : output;
  }
}
