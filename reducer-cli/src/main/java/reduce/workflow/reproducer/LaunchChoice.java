package reduce.workflow.reproducer;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Trial;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;

/** Makes the launch a part of the input, for a command that compares what a kernel computes. */
final class LaunchChoice {
  /** A guess may make a loop run for very long. */
  private static final Duration TIME_FOR_A_GUESS = Duration.ofSeconds(10);

  private LaunchChoice() {}

  /** Of several launches, the first with a wrong result is taken, or else the first that runs. */
  static TestSetup of(TestSetup given, Command command, Listener listener)
      throws InterruptedException {
    List<TestSetup> launched =
        given.input().kind().launched(given, command).stream()
            .map(
                bytes ->
                    given.next(
                        given.input().withBytes(bytes),
                        given
                            .spec()
                            .mapCommands(any -> DeviceStage.withLaunch(any, Optional.empty()))))
            .toList();
    if (launched.size() == 1) {
      return launched.get(0);
    }
    Limits limits =
        given.spec().timeout() == null ? given.limits().withTime(TIME_FOR_A_GUESS) : given.limits();
    Predicate<Trial> isWrong = trial -> FailureKinds.isWrongResult(trial.signature());
    List<Trial> trials =
        given
            .host()
            .pool()
            .mapUntil(
                launched,
                setup ->
                    setup.runner().run(setup.testCase(setup.givenCommand().orElseThrow()), limits),
                isWrong.or(trial -> trial.run().stage() < command.stages().size() - 1));
    List<Trial> agreeing = trials.stream().filter(trial -> trial.run().succeeded()).toList();
    Trial last = trials.get(trials.size() - 1);
    listener.note(
        isWrong.test(last)
            ? "no launch is given, so one is made up"
            : "no launch is given with --launch; the outputs agree on %d of %d that were made up"
                .formatted(agreeing.size(), trials.size()));
    Trial chosen = isWrong.test(last) ? last : agreeing.isEmpty() ? trials.get(0) : agreeing.get(0);
    return launched.get(trials.indexOf(chosen));
  }
}
