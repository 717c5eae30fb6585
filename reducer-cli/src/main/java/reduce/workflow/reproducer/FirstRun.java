package reduce.workflow.reproducer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestCase;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;

/**
 * The run of an original that tells most.
 *
 * @param misses how many runs came before it
 * @param discovery what the other commands did, if the user gave none
 */
record FirstRun(TestSetup setup, Trial trial, int misses, Optional<DiscoveryResults> discovery) {
  private static final Duration SLOW = Duration.ofSeconds(10);

  /** Runs the user's command up to so many times, or else looks for a command. */
  static FirstRun of(
      TestSetup setup, int tries, Predicate<List<Trial>> areEnough, Listener listener)
      throws InterruptedException {
    if (setup.givenCommand().isEmpty()) {
      DiscoveryResults results = Discovery.run(setup);
      return new FirstRun(setup, results.likeliest(), 0, Optional.of(results));
    }
    TestCase original = setup.testCase(setup.givenCommand().get());
    List<Trial> runs = new ArrayList<>(List.of(withHintIfSlow(original, setup, listener)));
    if (!areEnough.test(runs)) {
      setup
          .host()
          .pool()
          .mapUntil(
              Collections.nCopies(tries - 1, original),
              again -> setup.runner().run(again, setup.limits()),
              retry -> runs.add(retry) && areEnough.test(runs));
    }
    return new FirstRun(setup, runs.get(runs.size() - 1), runs.size() - 1, Optional.empty());
  }

  private static Trial withHintIfSlow(TestCase original, TestSetup setup, Listener listener)
      throws InterruptedException {
    if (setup.spec().timeout() != null) {
      return setup.runner().run(original, setup.limits());
    }
    String slow =
        "the first run is still going after "
            + SLOW.toSeconds()
            + " s. If the bug is a hang, stop and add --timeout SECONDS.";
    Future<?> hint =
        CompletableFuture.runAsync(
            () -> listener.note(slow),
            CompletableFuture.delayedExecutor(SLOW.toMillis(), MILLISECONDS));
    try {
      return setup.runner().run(original, setup.limits());
    } finally {
      hint.cancel(false);
    }
  }
}
