package reduce.workflow.reproducer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.compare.ComparisonText;
import reduce.oracles.device.Device;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Trial;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.Limits;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.kinds.TestSetup;

/**
 * Finds the first stage whose output gives a wrong result. Such a result has no signature, so a
 * test case has the same bug only while all that was right on the original stays right.
 */
record FaultyStage(Reproduction start) {
  /** The failure with the tool at fault, and with those conditions. */
  Failure held() throws InterruptedException {
    List<String> right = ComparisonText.rightIn(start.trial().run().output());
    List<Condition> conditions = new ArrayList<>();
    conditions.add(
        Condition.that(
            "it is " + right,
            trial -> ComparisonText.rightIn(trial.run().output()).containsAll(right)));
    List<Stage> stages = start.command().stages();
    List<Integer> writers =
        Stream.iterate(0, index -> index < stages.size() - 1, index -> index + 1)
            .filter(
                index -> !stages.get(index).outputs().isEmpty() && writesCode(stages.get(index)))
            .toList();
    int faulty = writers.isEmpty() ? stages.size() - 1 : writers.get(writers.size() - 1);
    for (int writer : writers.subList(0, Math.max(0, writers.size() - 1))) {
      Optional<Trial> run = runOfOutput(start.command().slice(0, writer + 1));
      if (run.filter(start.failure()::isShownIn).isPresent()) {
        faulty = writer;
        break;
      }
      TestSetup setup = start.setup();
      run.ifPresent(
          agrees ->
              conditions.add(
                  Condition.succeeds(agrees.command(), setup.runner(), setup.limitsAfter(agrees))));
    }
    return start
        .failure()
        .blaming(start.host().toolOf(stages.get(faulty)).name())
        .closingWith(conditions);
  }

  private boolean writesCode(Stage stage) {
    Tool tool = start.host().toolOf(stage);
    return !tool.isValidator() && !List.of("cat", "cp", "mv", "tee").contains(tool.name());
  }

  /** The output of some stages on the user's device, or else on any that takes it. */
  private Optional<Trial> runOfOutput(Command compiler) throws InterruptedException {
    String own = DeviceStage.comparisonIn(start.command()).orElseThrow().device();
    Stream<String> others =
        start.host().devices().list(Device.Api.OPENCL).stream().map(Device::driver);
    Limits limits = start.failure().limits();
    for (String device : Stream.concat(Stream.of(own), others).distinct().toList()) {
      try {
        Trial trial =
            start
                .setup()
                .runner()
                .run(start.trial().testCase().with(DeviceStage.after(compiler, device)), limits);
        if (trial.run().succeeded() || start.failure().isShownIn(trial)) {
          return Optional.of(trial);
        }
      } catch (UserError notForThisDevice) {
        // That name fits no device which takes this kind of module, but the next may.
      }
    }
    return Optional.empty();
  }
}
