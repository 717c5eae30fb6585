package reduce.oracles.judge;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import reduce.oracles.host.Host;
import reduce.oracles.process.Call;
import reduce.oracles.process.Forking;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.oracles.process.Workspace;
import reduce.oracles.spi.Tool;

/**
 * Runs the test cases of one reduction, and counts the calls.
 *
 * @param extraFlags adds to a command what only the reduction needs
 */
public record TestRunner(
    Host host, Workspace workspace, UnaryOperator<TestCase> extraFlags, CallCounter counter) {
  public Trial run(TestCase testCase, Limits limits) throws InterruptedException {
    return run(testCase, limits, Forking.NEVER);
  }

  /** One run of a series, whose programs may be forked from a server. */
  public Trial run(TestCase testCase, Limits limits, Forking forking) throws InterruptedException {
    return trialOf(
        testCase,
        counter.count(host.runner(), callOf(testCase, limits, Optional.empty()).with(forking)));
  }

  /** A series of runs that look for what a real run has shown, and are compared with it. */
  Forking forkingLike(Trial real, Limits limits, Predicate<Trial> isWanted) {
    Forking forking = new Forking((call, run) -> isWanted.test(trialOf(call.testCase(), run)));
    forking.learnFrom(callOf(real.testCase(), limits, Optional.empty()), real.run());
    return forking;
  }

  private Trial trialOf(TestCase testCase, Run run) {
    Tool tool = host.toolOf(testCase.command().stages().get(run.stage()));
    return new Trial(testCase, run, tool, run.output());
  }

  /** A file that a command writes, if it succeeds. */
  public Optional<byte[]> produce(TestCase testCase, String file, Limits limits)
      throws InterruptedException {
    return call(testCase, limits, Optional.of(file)).product();
  }

  /** A file that a command writes, even if it then fails or runs out of time. */
  public Optional<byte[]> salvage(TestCase testCase, String file, Limits limits)
      throws InterruptedException {
    return call(testCase, limits, Optional.of(file)).written();
  }

  /** The same runner, running each command just as it is given. */
  public TestRunner bare() {
    return new TestRunner(host, workspace, UnaryOperator.identity(), counter);
  }

  private Run call(TestCase testCase, Limits limits, Optional<String> product)
      throws InterruptedException {
    return counter.count(host.runner(), callOf(testCase, limits, product));
  }

  private Call callOf(TestCase testCase, Limits limits, Optional<String> product) {
    return new Call(extraFlags.apply(testCase.renamed()), workspace, limits, product);
  }
}
