package reduce.workflow.handover;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.Isolation;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Listener;

/** Hands over to the module before the failing pass, and a command that runs only that pass. */
public record IsolatePass(InputKinds kinds) implements Handover {
  @Override
  public Optional<Next> after(Reproduction last, Listener listener) throws InterruptedException {
    Trial trial = last.trial();
    Signature ours = last.signature();
    boolean isInvalid = FailureKinds.blamesEarlierStage(ours);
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
    TestSetup setup = last.setup();
    Isolation pass = setup.host().toolbox().toolOf(probe.program()).isolate(probe).orElse(null);
    if (pass == null) {
      return Optional.empty();
    }
    Input module =
        kinds
            .module(pass.module(), setup.input().home())
            .madeOf(setup.input(), trial.testCase().input().bytes());
    for (String line : pass.commands()) {
      Command command = commandOf(line, probe, validation.filter(any -> !pass.breaksModule()));
      TestSetup next = setup.next(module, command);
      Trial alone = next.runner().run(next.testCase(command), probe.limits());
      boolean isSame =
          pass.breaksModule()
              ? !alone.run().succeeded() && FailureKinds.meansBrokenIr(alone.signature())
              : last.failure().sameAs(trial, alone, BugIdentity.OTHER_PROGRAM);
      if (isSame) {
        Stage first = command.stages().get(0);
        String name = setup.host().toolOf(first).onlyPass(first.arguments()).orElse(pass.pass());
        String what = name.isEmpty() ? "the back end" : "the pass " + name;
        String outcome = pass.breaksModule() ? " breaks the IR" : " shows the failure alone";
        return Optional.of(new Next(module, command, what + outcome, name));
      }
    }
    return Optional.empty();
  }

  private static Command commandOf(
      String line, StageProbe probe, Optional<StageBoundary> validation) {
    List<String> variables = probe.stage().environment();
    Command alone =
        Command.parse(line)
            .mapStages(
                stage -> stage.environment().isEmpty() ? stage.withEnvironment(variables) : stage);
    if (validation.isEmpty()) {
      return alone;
    }
    List<Stage> stages = new ArrayList<>(alone.stages());
    stages.addAll(validation.get().later().replacing(Command.INPUT, Isolation.SPIRV).stages());
    String suffix = FileNames.suffix(validation.get().file());
    return new Command(stages)
        .replacing(Isolation.SPIRV, "out" + (suffix.matches("\\.\\w+") ? suffix : ".spv"));
  }
}
