package reduce.oracles.judge;

import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import reduce.engine.Signature;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.failure.Headline;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;

/**
 * One run of a test case.
 *
 * @param tool that of the stage that failed, or of the last if none did
 * @param trace where its frames are sought: the stage's output, or a debugger's
 */
public record Trial(TestCase testCase, Run run, Tool tool, String trace) {
  private static final Set<Integer> CANNOT_RUN = Set.of(126, 127);
  private static final Pattern MISSING =
      Pattern.compile(
          ": (?:command )?not found$|No such file|Permission denied|error while loading shared lib");

  /** Why a run could not do its work: a program or a file was missing, or memory ran out. */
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

  public Diagnosis diagnosis() {
    return Diagnosis.of(tool, run, trace);
  }

  public Command command() {
    return testCase.command();
  }

  public Signature signature() {
    return diagnosis().signature();
  }

  /** Whether it failed through a fault of the tool, and not with an ordinary error. */
  public boolean showsBug() {
    return !run.succeeded() && FailureKinds.isBug(signature());
  }

  public boolean timedOut() {
    return run.termination() == Run.Termination.OUT_OF_TIME;
  }

  /** The same run, standing in for one of a like test case. */
  public Trial of(TestCase other) {
    return new Trial(other, run, tool, trace);
  }

  /** The same trial without the stages that it never reached. */
  public Trial upToFailure() {
    return new Trial(testCase.with(command().slice(0, run.stage() + 1)), run, tool, trace);
  }

  /** What came of it, in one line. */
  public String answer() {
    return (run.succeeded() || timedOut() ? "" : tool.name() + ": ") + answerWithoutTool();
  }

  /** The same, which is alike for two compilers that find one error in a source. */
  public String answerWithoutTool() {
    if (timedOut()) {
      return "still running after " + Math.round(run.time().toMillis() / 100.0) / 10.0 + " s";
    }
    return run.succeeded()
        ? "succeeds"
        : Headline.of(signature(), run.output()).what(UnaryOperator.identity());
  }
}
