package reduce.workflow.handover;

import java.util.Optional;
import reduce.oracles.failure.Kinds;
import reduce.oracles.judge.Trial;
import reduce.oracles.source.DriverJobs;
import reduce.shell.Command;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.Subject;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Listener;

/**
 * Hands over to what the earlier stages of a command make for the failing one, if that is in
 * another language. A driver that runs several tools counts as their stages.
 */
public record CrossStage(InputKinds kinds) implements Handover {
  /** The next language is taken, at its last boundary, since that leaves the fewest stages. */
  @Override
  public Optional<Next> after(Reduced last, Listener listener) throws InterruptedException {
    Subject subject = last.problem().subject();
    Trial trial = last.trial();
    Command command =
        subject.input().kind().binaryForm().isPresent()
            ? trial.command()
            : DriverJobs.spelledOut(trial, subject.bench());
    int failing = trial.run().stage() + command.stages().size() - trial.command().stages().size();
    // A module that the validator refuses is the bug's outcome, and shows nothing once reduced.
    boolean isVerdict =
        last.problem().symptom().signatureIn(trial).kind().equals(Kinds.INVALID_SPIRV);
    Optional<Next> next = Optional.empty();
    for (int stage = isVerdict ? failing - 1 : failing; stage > 0; stage--) {
      Optional<Next> earlier = before(stage, command, trial.input(), subject);
      if (earlier.isPresent() && !kindOf(earlier).equals(kindOf(next))) {
        next = earlier;
      }
    }
    return next;
  }

  private static Optional<InputKind> kindOf(Optional<Next> next) {
    return next.map(found -> found.input().kind());
  }

  private Optional<Next> before(int stage, Command command, byte[] source, Subject subject)
      throws InterruptedException {
    Boundary boundary = Boundary.before(stage, command).orElse(null);
    if (boundary == null || subject.input().kind().hasSuffix(FileNames.suffix(boundary.file()))) {
      return Optional.empty();
    }
    return boundary
        .cross(subject, source)
        .map(bytes -> kinds.module(bytes, subject.input().home()).madeOf(subject.input(), source))
        .filter(
            module ->
                module.kind().binaryForm().isPresent()
                    && !module.kind().equals(subject.input().kind()))
        .map(
            module ->
                new Next(
                    module, boundary.later(), "a later stage reads " + module.kind().title(), ""));
  }
}
