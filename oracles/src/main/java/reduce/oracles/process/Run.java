package reduce.oracles.process;

import java.time.Duration;
import java.util.Optional;

/**
 * What a command did.
 *
 * @param stage the index of the first stage that failed, or of the last if none did
 * @param ending how that stage ended
 * @param status its exit status; 128 and the signal's number if a signal ended it
 * @param output what it printed
 * @param earlierOutput what the stages before it printed
 * @param time how long all of them took
 * @param product the file that the caller asked for, if the command succeeded and wrote it
 */
public record Run(
    int stage,
    Ending ending,
    int status,
    String output,
    String earlierOutput,
    Duration time,
    Optional<byte[]> product) {
  /** Whether a process ended by itself, or at which limit it was ended. */
  public enum Ending {
    EXITED,
    OUT_OF_TIME,
    OUT_OF_MEMORY
  }

  /** Whether every stage exited with status 0. */
  public boolean succeeded() {
    return ending == Ending.EXITED && status == 0;
  }

  /** What all stages printed. */
  public String allOutput() {
    return earlierOutput + output;
  }
}
