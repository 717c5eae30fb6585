package reduce.workflow.run;

import java.time.Duration;
import java.util.Optional;
import reduce.command.Command;
import reduce.engine.Signature;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.judge.Debugger;
import reduce.oracles.judge.Goal;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Run;

/**
 * The failure of the original input.
 *
 * @param trial a run that shows it
 * @param goal what a candidate's run must show
 * @param signature all that is known of it
 * @param debugger holds the signature's frames, if the tool does not print them
 * @param rate the share of runs that show it, as far as the first ones tell
 */
record Original(
    Trial trial, Goal goal, Signature signature, Optional<Debugger> debugger, double rate) {
  /** Enough to measure a flaky failure's rate roughly, and to find one of one run in three. */
  static final int SAMPLE_RUNS = 15;

  private static final Duration RETRY_TIME = Duration.ofSeconds(5);
  private static final Duration SLOW = Duration.ofSeconds(10);

  /** Runs a command until it fails as asked, in case the failure is flaky. */
  static Original of(Command command, Harness harness, Listener listener)
      throws InterruptedException {
    Trial trial = firstRun(command, harness, listener);
    int runs = 1;
    for (Duration spent = trial.run().time(); !harness.failsAsAsked(trial); runs++) {
      if (runs == SAMPLE_RUNS
          || (runs > 2 && spent.compareTo(RETRY_TIME) > 0)
          || trial.run().ending() != Run.Ending.EXITED) {
        throw Refusal.doesNotFail(whyNot(trial, harness, runs));
      }
      trial = harness.tryOriginal(command, harness.judge().limits());
      spent = spent.plus(trial.run().time());
    }
    Original original = of(trial, harness, listener);
    return runs == 1 ? original : original.measured(harness, runs - 1);
  }

  /** Works out what the failure of a run is. */
  static Original of(Trial trial, Harness harness, Listener listener) throws InterruptedException {
    Goal asked = harness.judge().goal();
    String tool = trial.tool().name();
    if (asked.isScript()) {
      return new Original(
          trial, asked, new Signature(tool, "script", "exits with status 0"), Optional.empty(), 1);
    }
    if (trial.run().succeeded()) {
      return new Original(
          trial,
          asked,
          new Signature(tool, "output", String.valueOf(asked.regex())),
          Optional.empty(),
          1);
    }
    Diagnosis printed = trial.diagnosis();
    if (harness.criteria().loose() && asked.regex() != null && !printed.signature().isHang()) {
      return new Original(trial, asked, printed.signature(), Optional.empty(), 1);
    }
    Optional<Debugger> debugger =
        printed.lacksFrames()
            ? Debugger.find(harness.judge().runner(), harness.scratch())
            : Optional.empty();
    Diagnosis known =
        debugger.isEmpty()
            ? printed
            : debugger.get().diagnose(trial.with(harness.judge().extraFlags()));
    if (known.isWeak()) {
      String remedy =
          printed.lacksFrames() && debugger.isEmpty()
              ? "Install gdb to hold its frames too."
              : "Check that the result shows yours.";
      listener.warning("the failure says little, so another bug could look the same. " + remedy);
    }
    boolean adds = !known.signature().equals(printed.signature());
    return new Original(
        trial,
        asked.holding(printed.signature()),
        known.signature(),
        debugger.filter(gdb -> adds),
        1);
  }

  /**
   * The same failure, with its rate measured.
   *
   * @param misses how many runs of the original are known to have missed it
   */
  Original measured(Harness harness, int misses) throws InterruptedException {
    double sampled =
        harness.judge().seeking(goal).rate(trial.command(), trial.input(), SAMPLE_RUNS);
    return new Original(
        trial, goal, signature, debugger, (sampled * SAMPLE_RUNS + 1) / (SAMPLE_RUNS + 1 + misses));
  }

  private static Trial firstRun(Command command, Harness harness, Listener listener)
      throws InterruptedException {
    String slow =
        "the first run is still going after "
            + SLOW.toSeconds()
            + " s. If the bug is a hang, stop and add --timeout SECONDS.";
    try (Alarm alarm = new Alarm(SLOW, () -> listener.note(slow))) {
      return harness.tryOriginal(command, harness.judge().limits());
    }
  }

  private static String whyNot(Trial trial, Harness harness, int runs) {
    String name = harness.input().name();
    String output = Outputs.quoted(trial.run().allOutput());
    String printed = output.isEmpty() ? "" : " It prints:" + output;
    if (harness.judge().goal().isScript()) {
      String ending =
          trial.run().ending() == Run.Ending.EXITED
              ? "exits with status " + trial.run().status()
              : "passes a limit of time or memory";
      return "the script "
          + ending
          + " on "
          + name
          + ", but must exit with 0 while the input still fails."
          + printed;
    }
    if (harness.criteria().regex() == null) {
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
        + harness.criteria().regex()
        + "`. Change --oracle, or leave it out.\nIts answer: "
        + Outputs.answer(trial)
        + "."
        + printed;
  }
}
