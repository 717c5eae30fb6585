package reduce.workflow.handover;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.Isolation;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Listener;

/**
 * Hands over to the module just before the failing pass, and a command that runs that pass alone.
 */
public record IsolatePass(InputKinds kinds) implements Handover {
  @Override
  public Optional<Next> after(Reduced last, Listener listener) throws InterruptedException {
    Trial trial = last.trial();
    Signature ours = last.problem().symptom().signatureIn(trial);
    boolean isInvalid = ours.kind().equals(FailureKinds.INVALID_SPIRV);
    int failing = trial.run().stage();
    Optional<StageBoundary> validation =
        isInvalid ? StageBoundary.before(failing, trial.upToFailure().command()) : Optional.empty();
    if (trial.run().succeeded()
        || !FailureKinds.isBug(ours)
        || (isInvalid && validation.isEmpty())) {
      return Optional.empty();
    }
    StageProbe probe =
        new StageProbe(kinds, last, isInvalid ? failing - 1 : failing, isInvalid, listener);
    TestSetup setup = last.problem().setup();
    Isolation pass = setup.host().toolbox().toolOf(probe.program()).isolate(probe).orElse(null);
    if (pass == null) {
      return Optional.empty();
    }
    Input module =
        kinds.module(pass.module(), setup.input().home()).madeOf(setup.input(), trial.input());
    String what = pass.pass().isEmpty() ? "the back end" : "the pass " + pass.pass();
    for (String line : pass.commands()) {
      Command command = commandOf(line, probe, validation.filter(any -> !pass.breaksModule()));
      Trial alone =
          setup
              .next(module, command)
              .runner()
              .run(command, module.bytes(), last.problem().limits());
      if (pass.breaksModule() ? isBrokenModule(alone) : isAlike(ours, alone)) {
        return Optional.of(
            new Next(
                module,
                command,
                what + (pass.breaksModule() ? " breaks the IR" : " fails alone"),
                pass.pass()));
      }
    }
    probe.giveUp(what + " does not fail in the same way alone");
    return Optional.empty();
  }

  private static Command commandOf(
      String line, StageProbe probe, Optional<StageBoundary> validation) {
    Stream<Stage> alone =
        Command.parse(line).stages().stream()
            .map(
                stage ->
                    stage.environment().isEmpty()
                        ? stage.withEnvironment(probe.stage().environment())
                        : stage);
    Stream<Stage> later =
        validation.stream()
            .flatMap(
                boundary ->
                    boundary.later().replacing(Command.INPUT, Isolation.SPIRV).stages().stream());
    return new Command(Stream.concat(alone, later).toList());
  }

  /** Another program has other offsets, and spells the pass in its own way. */
  private static boolean isAlike(Signature ours, Trial trial) {
    if (trial.run().succeeded()) {
      return false;
    }
    Signature found = trial.diagnosis().signature();
    return withoutFrames(ours).resembles(withoutFrames(found))
        && (ours.location().isEmpty()
            || found.location().isEmpty()
            || ours.location().equals(found.location()));
  }

  private static Signature withoutFrames(Signature signature) {
    return new Signature(
        signature.tool(), signature.kind(), signature.detail(), signature.location(), List.of());
  }

  private static boolean isBrokenModule(Trial trial) {
    return !trial.run().succeeded()
        && trial.diagnosis().signature().kind().equals(FailureKinds.BROKEN_MODULE);
  }
}
