package reduce.workflow.bundle;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.engine.Signature;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.Workspace;
import reduce.shell.Command;
import reduce.workflow.problem.Problem;
import reduce.workflow.steps.StepResult;

/** Runs a bundle's script, which hides from us which stage of its command failed. */
final class ReproScriptRun {
  private static final int TIMED_OUT = 124;
  private static final Duration START_OF_SCRIPT = Duration.ofMillis(250);

  /** What the validator adds when the stage that feeds it has died. */
  private static final Pattern STARVED = Pattern.compile(".*Invalid SPIR-V magic number.*\\n");

  private ReproScriptRun() {}

  /** Whether a script shows a link's symptom. */
  static boolean shows(
      StepResult step, Path script, Map<String, String> settings, boolean isConfirmed)
      throws InterruptedException {
    Problem problem = step.problem();
    Command command = Command.of(List.of("bash", script.toString()));
    // Of a hang that has outlasted the long limit, it is left to see that the script gets to it.
    Duration time =
        isConfirmed && problem.symptom() instanceof Symptom.Hang
            ? step.patience().plus(START_OF_SCRIPT)
            : problem.limits().time().multipliedBy(5).plusSeconds(10);
    Limits limits = problem.limits().withTime(time);
    Call call =
        new Call(
            command,
            new byte[0],
            Workspace.plain("unused").withSettings(settings),
            limits,
            Optional.empty());
    Symptom symptom = problem.symptom().comparedBy(Signature::resembles);
    for (int attempt = 0; attempt < problem.repeats(); attempt++) {
      Run run = problem.setup().runner().counter().count(problem.setup().host().runner(), call);
      String output =
          STARVED
              .matcher(run.output())
              .replaceAll("")
              .replace(step.toolInput(), problem.setup().runner().workspace().inputName());
      Run.Termination end =
          run.status() == TIMED_OUT ? Run.Termination.OUT_OF_TIME : run.termination();
      Run seen = new Run(0, end, run.status(), output, "", run.time(), Optional.empty());
      if (symptom.isShownBy(
          new Trial(command, call.input(), seen, step.evidence().tool(), output))) {
        return true;
      }
    }
    return false;
  }
}
