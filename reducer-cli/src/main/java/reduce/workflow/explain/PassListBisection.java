package reduce.workflow.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestCase;
import reduce.oracles.spi.PassList;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.reproducer.Reproduction;

/**
 * Finds the first pass of a stage after which a result is wrong, by running ever shorter lists.
 *
 * @param index that of the stage
 */
record PassListBisection(Reproduction base, TestCase testCase, int index) {
  private static final String LOG = "passes.log";

  Optional<PassList.Step> search() throws InterruptedException {
    Stage stage = testCase.command().stages().get(index);
    PassList passes = base.host().toolOf(stage).passList(stage.arguments()).orElse(null);
    if (passes == null) {
      return Optional.empty();
    }
    Command logging = with(passes.logging()).slice(0, index + 1);
    logging = logging.with(index, logging.stages().get(index).redirecting("2>", LOG));
    List<PassList.Step> steps =
        runner()
            .produce(testCase.with(logging), LOG, base.failure().limits())
            .map(log -> passes.stepsIn(new String(log, UTF_8)))
            .orElse(List.of());
    if (!runWith(passes, List.of()).run().succeeded()
        || !base.failure().isShownIn(runWith(passes, steps))) {
      return Optional.empty();
    }
    int right = 0;
    int wrong = steps.size();
    while (wrong - right > 1) {
      int middle = (right + wrong) / 2;
      if (base.failure().isShownIn(runWith(passes, steps.subList(0, middle)))) {
        wrong = middle;
      } else {
        right = middle;
      }
    }
    return steps.stream().skip(right).findFirst();
  }

  private Trial runWith(PassList passes, List<PassList.Step> steps) throws InterruptedException {
    return runner().run(testCase.with(with(passes.running(steps))), base.failure().limits());
  }

  private Command with(List<String> arguments) {
    Stage stage = testCase.command().stages().get(index);
    return testCase
        .command()
        .with(index, stage.withWords(List.of(stage.program())).plus(arguments));
  }

  private TestRunner runner() {
    return base.setup().runner();
  }
}
