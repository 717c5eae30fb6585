package reduce.workflow.reproducer;

import java.util.Optional;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Run;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.prose.Outputs;
import reduce.workflow.request.Listener;

/** Turns away a failure whose report would be false, and warns of one whose report may be. */
final class Preconditions {
  private Preconditions() {}

  static void requireFailure(FirstRun first) {
    FailureSpec spec = first.setup().spec();
    Trial trial = first.trial();
    if (spec.isMetBy(trial)) {
      return;
    }
    if (first.setup().comparison().isPresent() && spec.regex().isEmpty()) {
      throw UserError.doesNotFail(whyNoWrongResult(trial));
    }
    String name = first.setup().input().name();
    String why;
    if (spec.isScript()) {
      String ending =
          trial.run().termination() == Run.Termination.EXITED
              ? "exits with status " + trial.run().status()
              : "passes a limit of time or memory";
      why =
          "the script %s on %s, but must exit with 0 while the input still fails."
              .formatted(ending, name);
    } else if (spec.regex().isEmpty()) {
      why =
          "the command succeeds on %s in %s runs of %2$s. If the bug is in what it prints, give that with --oracle."
              .formatted(name, first.misses() + 1);
    } else {
      why =
          "the command's output on %s does not match `%s`. Change --oracle, or leave it out.%nIts answer: %s."
              .formatted(name, spec.regex().get(), trial.answer());
    }
    String output = Outputs.quoted(trial.run().allOutput());
    throw UserError.doesNotFail(why + (output.isEmpty() ? "" : " It prints:" + output));
  }

  private static String whyNoWrongResult(Trial trial) {
    Run run = trial.run();
    if (run.succeeded() || FailureKinds.isNotCompared(trial.signature())) {
      return run.output().strip();
    }
    boolean hasCompiled = run.stage() == trial.command().stages().size() - 1;
    String advice =
        hasCompiled
            ? "To reduce a crash of the driver, give some of its words with --oracle, or --device alone"
            : "To reduce that failure, leave out --wrong-result and --launch";
    return "the kernel gives no result to compare: %s. %s.%s"
        .formatted(trial.answer(), advice, Outputs.quoted(run.output()));
  }

  static void requireReadableInput(Failure failure, Trial trial, TestSetup setup) {
    if (setup.spec().regex().isEmpty() && FailureKinds.meansUnreadableInput(failure.signature())) {
      String made = trial.run().stage() == 0 ? "" : "what the earlier stages make of ";
      throw UserError.doesNotFail(
          "%s does not take %s, which may be in another format or from a newer LLVM:%s"
              .formatted(
                  trial.tool().name(),
                  made + setup.input().name(),
                  Outputs.quoted(trial.run().output())));
    }
  }

  /** The failure, told apart from what an empty input does, since that would be the result. */
  static Failure requireInputToMatter(Reproduction start) throws InterruptedException {
    Optional<Failure> failure = start.flakiness().againstEmptyInput(start.failure());
    if (failure.isPresent()) {
      return failure.get();
    }
    FailureSpec spec = start.setup().spec();
    String name = start.setup().input().name();
    String cause;
    if (spec.isScript()) {
      cause =
          "the script exits with 0 on an empty input too. It must read the file that is its last argument, or "
              + name
              + " in its working directory, and test for the failure";
    } else if (spec.regex().isPresent()) {
      cause =
          "the output on an empty input matches `"
              + spec.regex().get()
              + "` too. Give words that only your failure prints";
    } else {
      cause =
          "the command fails in the same way on an empty input. Check its flags, and that the failing stage reads what comes of "
              + name;
    }
    throw UserError.badInput(
        "%s, or the result would be an empty file.%s"
            .formatted(cause, Outputs.quoted(start.trial().run().output())));
  }

  static void warnIfVague(Failure failure, Trial trial, TestSetup setup, Listener listener) {
    if (failure.isVagueCrash()) {
      boolean needsGdb =
          trial.diagnosis().lacksFrames() && setup.host().builds().programs().find("gdb").isEmpty();
      listener.warning(
          "the failure says little, so another bug could look the same. "
              + (needsGdb
                  ? "Install gdb to hold its frames too."
                  : "Check that the result shows yours."));
    }
  }

  /** An ordinary error is reduced, since the user has asked, but it is not passed off as a bug. */
  static void warnIfInputIsAtFault(Signature signature, Listener listener) {
    if (!FailureKinds.isBug(signature)) {
      listener.warning(
          "this is an ordinary error, so the fault may be in the input or the command, and the report names no tracker");
    }
  }
}
