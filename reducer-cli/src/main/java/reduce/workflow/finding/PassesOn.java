package reduce.workflow.finding;

import java.util.Optional;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Problem;
import reduce.workflow.request.Listener;

/** What is demanded of the {@code --passes-on} command. */
final class PassesOn {
  private PassesOn() {}

  /** It must succeed; or, if it fails on the original in its own way, never show our failure. */
  static Optional<Condition> conditionFor(Problem problem, Trial original, Listener listener)
      throws InterruptedException {
    TestSetup setup = problem.setup();
    Command other = setup.spec().passesOn();
    if (other == null) {
      return Optional.empty();
    }
    Trial first = setup.run(other);
    Limits limits = setup.limitsAfter(first);
    Signature ours = problem.symptom().signatureIn(original);
    if (first.run().succeeded()) {
      return Optional.of(
          Condition.that(
              other + " succeeds",
              trial -> setup.runner().run(other, trial.input(), limits).run().succeeded()));
    }
    if (shows(first, ours)) {
      throw UserError.doesNotFail(
          "the --passes-on command shows the failure too: " + first.answer());
    }
    listener.warning(
        "the --passes-on command fails in another way ("
            + first.answer()
            + "), so it is only asked never to show this failure");
    return Optional.of(
        Condition.that(
            other + " does not fail so",
            trial -> !shows(setup.runner().run(other, trial.input(), limits), ours)));
  }

  static boolean shows(Trial trial, Signature ours) {
    return !trial.run().succeeded() && ours.resembles(trial.diagnosis().signature());
  }
}
