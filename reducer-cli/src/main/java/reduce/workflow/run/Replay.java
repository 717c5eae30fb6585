package reduce.workflow.run;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.Kinds;
import reduce.oracles.judge.Goal;
import reduce.oracles.judge.Judge;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;

/** Judges a script that runs a whole command, and so hides which of its stages failed. */
final class Replay {
  private static final int TIMED_OUT = 124;

  /** What the validator adds when the stage that feeds it has died. */
  private static final Pattern STARVED = Pattern.compile(".*Invalid SPIR-V magic number.*\\n");

  private Replay() {}

  static boolean shows(Judge judge, List<String> script, Runner runner)
      throws InterruptedException {
    Command replay = new Command(List.of(Stage.of(script)));
    Limits limits = judge.limits().withTime(judge.limits().time().multipliedBy(5).plusSeconds(10));
    for (int attempt = 0; attempt < judge.repeats(); attempt++) {
      if (shows(judge.goal(), replay, runner.run(replay, new byte[0], limits))) {
        return true;
      }
    }
    return false;
  }

  private static boolean shows(Goal goal, Command replay, Run run) {
    Signature held = goal.signature();
    if (held == null) {
      return goal.verdict(replay, run) instanceof Verdict.SameFailure;
    }
    if (held.isHang() || run.succeeded()) {
      return run.status() == TIMED_OUT;
    }
    String output = STARVED.matcher(run.output()).replaceAll("");
    Run fed = new Run(0, run.ending(), run.status(), output, "", run.time(), Optional.empty());
    Signature found = Goal.diagnose(replay, fed).signature();
    return found.kind().equals(held.kind())
        && found.location().equals(held.location())
        && (found.detail().equals(held.detail()) || !Kinds.isBug(held));
  }
}
