package reduce.workflow.bundle;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Call;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.oracles.process.Workspace;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reduction.StepResult;

/** The last test before a report: each result must fail as a maintainer will run it. */
record BundleVerifier(Host host, PublishedFiles published, LocalNames localNames) {
  /** The status of timeout(1), which the script of a hang runs. */
  private static final int TIMED_OUT = 124;

  private static final Duration START_OF_SCRIPT = Duration.ofMillis(250);

  /** What the validator adds when the stage that feeds it has died. */
  private static final String NO_INPUT = "Invalid SPIR-V magic number";

  /**
   * What the script of one result has shown.
   *
   * @param failure with another rate than the search knew, if it has turned out to be flaky
   */
  record Finding(String script, StepResult step, Failure failure, boolean isShown) {
    boolean hasNewRate() {
      return !failure.rate().equals(step.confirmed().failure().rate());
    }
  }

  /**
   * Runs the script of each result, from the published files alone.
   *
   * @param areConfirmed whether the search has come to its closing check
   * @throws UserError if a result does not fail under its own command either
   */
  List<Finding> verify(Map<String, StepResult> byScript, boolean areConfirmed)
      throws IOException, InterruptedException {
    Path directory = host.scratch().newDirectory();
    Path tools = host.scratch().newDirectory();
    try {
      published.unpackIn(directory);
      Map<String, String> settings = withCopiesIn(tools, byScript.values().iterator().next());
      List<Finding> findings = new ArrayList<>();
      for (Map.Entry<String, StepResult> script : byScript.entrySet()) {
        StepResult step = script.getValue();
        Call call = callOf(step, directory.resolve(script.getKey()), settings, areConfirmed);
        findings.add(verify(script.getKey(), step, () -> run(call, step)));
      }
      return findings;
    } finally {
      host.scratch().release(directory);
      host.scratch().release(tools);
    }
  }

  /** A tool that is a script of the user's may write beside itself, here as in any call. */
  private Map<String, String> withCopiesIn(Path directory, StepResult step) throws IOException {
    Workspace workspace = step.confirmed().setup().runner().workspace();
    Path working = workspace.fill(directory, step.testCase().renamed());
    return localNames.environment(
        program -> workspace.filesFor(step.command()).scriptIn(working, program));
  }

  /** A miss is the script's fault only if the result fails under its own command, and it recurs. */
  private static Finding verify(String name, StepResult step, Failure.Attempt script)
      throws InterruptedException {
    Failure known = step.confirmed().failure();
    if (known.inOtherBuild().isShownBy(script)) {
      return new Finding(name, step, known, true);
    }
    Optional<Failure> measured = step.confirmed().flakiness().afterMiss(known, step.testCase());
    if (measured.isEmpty()) {
      throw UserError.doesNotFail(
          step.names().text()
              + " no longer fails, so no report is written. Either a tool or a file that it reads changed during the run, or the failure is too rare.");
    }
    return new Finding(name, step, measured.get(), measured.get().inOtherBuild().isShownBy(script));
  }

  private static Call callOf(
      StepResult step, Path script, Map<String, String> variables, boolean isConfirmed) {
    Failure failure = step.confirmed().failure();
    // Of a hang that has outlasted the long limit, it is left to see that the script gets to it.
    Duration time =
        isConfirmed && failure.isSlowToShow()
            ? failure.limitsFor(step.testCase()).time().plus(START_OF_SCRIPT)
            : failure.limits().time().multipliedBy(5).plusSeconds(10);
    return new Call(
        TestCase.of(List.of("bash", script.toString())),
        Workspace.EMPTY.withVariables(variables),
        failure.limits().withTime(time),
        Optional.empty());
  }

  /** The run as if the stages had been run one by one, since the script mixes what they print. */
  private static Trial run(Call call, StepResult step) throws InterruptedException {
    TestSetup setup = step.confirmed().setup();
    Run run = setup.runner().counter().count(setup.host().runner(), call);
    Run staged = step.confirmed().trial().run();
    Set<String> earlier = staged.earlierOutput().lines().collect(toCollection(HashSet::new));
    staged.output().lines().forEach(earlier::remove);
    Map<Boolean, String> byIsEarlier =
        run.output()
            .lines()
            .filter(line -> !line.contains(NO_INPUT))
            .collect(partitioningBy(earlier::contains, mapping(line -> line + "\n", joining())));
    String output = byIsEarlier.getOrDefault(false, "");
    boolean isHang = run.status() == TIMED_OUT && step.confirmed().failure().isSlowToShow();
    Run seen =
        new Run(
            0,
            isHang ? Run.Termination.OUT_OF_TIME : run.termination(),
            run.status(),
            output,
            byIsEarlier.getOrDefault(true, ""),
            run.time(),
            Optional.empty());
    return new Trial(call.testCase(), seen, step.evidence().tool(), output);
  }
}
