package reduce.oracles.device;

import java.util.List;

/** How a job on a device ended. */
public sealed interface Outcome {
  /** Holds the bytes of every argument after a run, in order, and nothing after a build. */
  record Done(List<byte[]> arguments) implements Outcome {}

  /** The build or a call of the API failed, or the job needs something that is not supported. */
  record Refused(String message) implements Outcome {}

  /**
   * The worker died.
   *
   * @param status 128 and the signal's number, or the status with which the driver exited
   * @param output what the driver printed during the job, and the native frames that are known
   */
  record Crashed(int status, String output) implements Outcome {}

  /** The job passed its limit of time or memory. */
  record TimedOut() implements Outcome {}
}
