package reduce.workflow.reproducer;

import java.util.Optional;
import reduce.oracles.UserError;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;

/** What is demanded of the {@code --passes-on} command. */
final class PassesOn {
  private PassesOn() {}

  /** It must succeed; or, if it fails on the original in its own way, never show our failure. */
  static Optional<Condition> conditionFor(Reproduction start, Listener listener)
      throws InterruptedException {
    TestSetup setup = start.setup();
    Command other = setup.spec().passesOn();
    if (other == null) {
      return Optional.empty();
    }
    Trial first = setup.run(other);
    Limits limits = setup.limitsAfter(first);
    if (first.run().succeeded()) {
      return Optional.of(Condition.succeeds(other, setup.runner(), limits));
    }
    Condition.Test showsOurs =
        trial -> start.failure().sameAs(start.trial(), trial, BugIdentity.OTHER_BUILD);
    if (showsOurs.isMetBy(first)) {
      throw UserError.doesNotFail(
          "the --passes-on command shows the failure too: " + first.answer());
    }
    listener.warning(
        "the --passes-on command fails in another way (%s), so it is only asked never to show this failure"
            .formatted(first.answer()));
    return Optional.of(
        Condition.that(
            other + " does not fail so",
            trial -> !showsOurs.isMetBy(setup.runner().run(trial.testCase().with(other), limits))));
  }

  /** Whether there is such a command, and it fails as a run of the failing one does. */
  static boolean showsItToo(TestSetup setup, Failure failure, Trial shown)
      throws InterruptedException {
    Command other = setup.spec().passesOn();
    return other != null
        && failure.sameAs(
            shown,
            setup.runner().run(shown.testCase().with(other), setup.limits()),
            BugIdentity.OTHER_BUILD);
  }
}
