package reduce.oracles.judge;

import org.jspecify.annotations.Nullable;
import reduce.command.Command;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.failure.Kinds;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.Toolbox;

/**
 * What a run must show to count as the failure.
 *
 * @param regex what the output must match, if the user has said
 * @param signature the failure that is held; null if any will do
 * @param isScript whether the command is a test script, whose success means "still fails"
 */
public record Goal(@Nullable Regex regex, @Nullable Signature signature, boolean isScript) {
  /** Diagnoses a run that failed. */
  public static Diagnosis diagnose(Command command, Run run) {
    Tool tool = Toolbox.toolOf(command.stages().get(run.stage()).program());
    return Diagnosis.of(tool.name(), tool::recognise, run);
  }

  /** The same goal, with one failure held. */
  public Goal holding(Signature held) {
    return new Goal(regex, held, isScript);
  }

  /** Judges a run of a command. */
  public Verdict verdict(Command command, Run run) {
    boolean matches = regex == null || regex.isFoundIn(run.allOutput());
    if (run.ending() == Run.Ending.OUT_OF_TIME && (signature == null || !signature.isHang())) {
      return new Verdict.TimedOut();
    }
    if (isScript || run.succeeded()) {
      boolean shows = isScript ? run.succeeded() : regex != null && signature == null;
      return shows && matches ? new Verdict.SameFailure() : new Verdict.Passes();
    }
    Signature found = diagnose(command, run).signature();
    if (matches && (signature == null || signature.matches(found))) {
      return new Verdict.SameFailure();
    }
    return Kinds.isBug(found)
        ? new Verdict.OtherFailure(found)
        : new Verdict.Invalid(found.describe());
  }
}
