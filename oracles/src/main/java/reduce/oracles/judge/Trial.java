package reduce.oracles.judge;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;

/**
 * A run of a command on an input.
 *
 * @param tool that of the stage that failed, or of the last if none did
 * @param trace where its frames are sought: the stage's output, or a debugger's
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record Trial(Command command, byte[] input, Run run, Tool tool, String trace) {
  private static final Set<Integer> CANNOT_RUN = Set.of(126, 127);
  private static final Pattern MISSING =
      Pattern.compile(
          ": (?:command )?not found$|No such file|Permission denied|error while loading shared lib");

  /**
   * The complaint of a run that lacked a program or a file, or that was ended at its memory cap.
   */
  Optional<String> whatIsMissing() {
    boolean couldNotRun =
        CANNOT_RUN.contains(run.status()) || run.termination() != Run.Termination.EXITED;
    return run.allOutput()
        .lines()
        .filter(MISSING.asPredicate())
        .findFirst()
        .or(
            () ->
                Optional.of("it could not run, and ended with status " + run.status())
                    .filter(words -> couldNotRun));
  }

  /** Diagnoses a run that failed. */
  public Diagnosis diagnosis() {
    return Diagnosis.of(tool.name(), tool::recognise, run, trace);
  }

  /** Whether the run was ended at its limit of time. */
  public boolean timedOut() {
    return run.termination() == Run.Termination.OUT_OF_TIME;
  }

  /** The same trial without the stages that it never reached. */
  public Trial upToFailure() {
    return new Trial(command.slice(0, run.stage() + 1), input, run, tool, trace);
  }

  /** What came of it, in one line. */
  public String answer() {
    if (timedOut()) {
      return "still running after " + Math.round(run.time().toMillis() / 100.0) / 10.0 + " s";
    }
    return run.succeeded() ? "succeeds" : diagnosis().signature().describe();
  }
}
