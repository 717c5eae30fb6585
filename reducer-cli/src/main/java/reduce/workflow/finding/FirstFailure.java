package reduce.workflow.finding;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import reduce.oracles.UserError;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Run;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Problem;
import reduce.workflow.prose.Outputs;
import reduce.workflow.request.Listener;

/**
 * A run of the original that fails as asked.
 *
 * @param misses how many runs before it did not
 */
record FirstFailure(Trial trial, int misses) {
  private static final Duration RETRY_TIME = Duration.ofSeconds(5);
  private static final Duration SLOW = Duration.ofSeconds(10);

  /** Runs a command until it fails as asked, in case the failure is flaky. */
  static FirstFailure of(Command command, TestSetup setup, Listener listener)
      throws InterruptedException {
    List<Trial> runs = new ArrayList<>(List.of(firstRun(command, setup, listener)));
    if (!areEnough(runs, setup)) {
      setup
          .host()
          .pool()
          .mapUntil(
              Collections.nCopies(Problem.SAMPLE_RUNS - 1, command),
              setup::run,
              retry -> runs.add(retry) && areEnough(runs, setup));
    }
    Trial last = runs.get(runs.size() - 1);
    if (!setup.spec().areMetBy(last)) {
      throw UserError.doesNotFail(whyNot(last, setup, runs.size()));
    }
    return new FirstFailure(last, runs.size() - 1);
  }

  private static boolean areEnough(List<Trial> runs, TestSetup setup) {
    Trial last = runs.get(runs.size() - 1);
    Duration spent =
        runs.stream().map(trial -> trial.run().time()).reduce(Duration.ZERO, Duration::plus);
    return setup.spec().areMetBy(last)
        || (runs.size() > 2 && spent.compareTo(RETRY_TIME) > 0)
        || last.run().termination() != Run.Termination.EXITED;
  }

  /** The share of runs of the original that show its symptom. */
  double sampleRate(TestSetup setup) throws InterruptedException {
    Symptom symptom = setup.spec().symptomIn(trial);
    List<Trial> samples =
        setup
            .host()
            .pool()
            .map(Collections.nCopies(Problem.SAMPLE_RUNS, trial.command()), setup::run);
    long shown = 1 + samples.stream().filter(symptom::isShownBy).count();
    return (double) shown / (Problem.SAMPLE_RUNS + 1 + misses);
  }

  private static Trial firstRun(Command command, TestSetup setup, Listener listener)
      throws InterruptedException {
    String slow =
        "the first run is still going after "
            + SLOW.toSeconds()
            + " s. If the bug is a hang, stop and add --timeout SECONDS.";
    Future<?> hint =
        CompletableFuture.runAsync(
            () -> listener.note(slow),
            CompletableFuture.delayedExecutor(SLOW.toMillis(), MILLISECONDS));
    try {
      return setup.run(command);
    } finally {
      hint.cancel(false);
    }
  }

  private static String whyNot(Trial trial, TestSetup setup, int runs) {
    String name = setup.input().name();
    String output = Outputs.quoted(trial.run().allOutput());
    String printed = output.isEmpty() ? "" : " It prints:" + output;
    Symptom asked = setup.spec().symptomIn(trial);
    if (asked instanceof Symptom.Script) {
      String ending =
          trial.run().termination() == Run.Termination.EXITED
              ? "exits with status " + trial.run().status()
              : "passes a limit of time or memory";
      return "the script "
          + ending
          + " on "
          + name
          + ", but must exit with 0 while the input still fails."
          + printed;
    }
    if (asked.regex().isEmpty()) {
      return "the command succeeds on "
          + name
          + " in "
          + runs
          + " runs of "
          + runs
          + ". If the bug is in what it prints, give that with --oracle."
          + printed;
    }
    return "the command's output on "
        + name
        + " does not match `"
        + asked.regex().get()
        + "`. Change --oracle, or leave it out.\nIts answer: "
        + trial.answer()
        + "."
        + printed;
  }
}
