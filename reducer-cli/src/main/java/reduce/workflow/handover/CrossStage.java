package reduce.workflow.handover;

import java.util.Optional;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestCase;
import reduce.oracles.source.DriverJobs;
import reduce.shell.Command;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Listener;

/**
 * Hands over to what the earlier stages of a command make for the failing one, if that is in
 * another language. A driver that runs several tools counts as their stages.
 */
public record CrossStage(InputKinds kinds) implements Handover {
  /** The next language is taken, at its last boundary, since that leaves the fewest stages. */
  @Override
  public Optional<Next> after(Reproduction last, Listener listener) throws InterruptedException {
    TestSetup setup = last.setup();
    Trial trial = last.trial();
    Command command =
        setup.input().kind().binaryForm().isPresent()
            ? trial.command()
            : DriverJobs.spelledOut(trial.testCase(), setup.runner());
    int failing = trial.run().stage() + command.stages().size() - trial.command().stages().size();
    // A module that the validator refuses is the bug's outcome, and shows nothing once reduced.
    boolean isVerdict = FailureKinds.blamesEarlierStage(last.signature());
    Optional<Next> next = Optional.empty();
    for (int stage = isVerdict ? failing - 1 : failing; stage > 0; stage--) {
      Optional<Next> earlier = before(stage, command, trial.testCase(), setup);
      if (earlier.isPresent() && !kindOf(earlier).equals(kindOf(next))) {
        next = earlier;
      }
    }
    return next;
  }

  private static Optional<InputKind> kindOf(Optional<Next> next) {
    return next.map(found -> found.input().kind());
  }

  private Optional<Next> before(int stage, Command command, TestCase source, TestSetup setup)
      throws InterruptedException {
    StageBoundary boundary = StageBoundary.before(stage, command).orElse(null);
    if (boundary == null || setup.input().kind().hasSuffix(FileNames.suffix(boundary.file()))) {
      return Optional.empty();
    }
    return boundary
        .cross(setup, source)
        .map(
            bytes ->
                kinds
                    .module(bytes, setup.input().home())
                    .madeOf(setup.input(), source.input().bytes()))
        .filter(
            module ->
                module.kind().binaryForm().isPresent()
                    && !module.kind().equals(setup.input().kind()))
        .map(
            module ->
                new Next(
                    module,
                    boundary.later(),
                    "a later stage reads " + module.kind().names().title(),
                    ""));
  }
}
