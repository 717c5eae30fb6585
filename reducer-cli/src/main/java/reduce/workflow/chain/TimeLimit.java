package reduce.workflow.chain;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.workflow.request.Request;
import reduce.workflow.request.RunningCalls;

/** Shares {@code --max-time} among the phases of one reduction, from the time that it is made. */
public final class TimeLimit {
  /** Enough to drop some flags and replace the names, and to bisect to a few that are needed. */
  private static final int CALLS_IN_RESERVE = 48;

  /** No report can be made, or checked, with fewer. */
  private static final int CALLS_FOR_REPORT = 2;

  /** What a call costs besides the tool's own time: assembling, and checks that it is sound. */
  private static final Duration OVERHEAD = Duration.ofMillis(50);

  /** Under a shorter limit, a run with a quick tool should still get as far as its directory. */
  private static final Duration LEAST_FOR_START = Duration.ofSeconds(10);

  /** For how long the work on a report may go on past the limit, since all of it would be lost. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final long started = System.nanoTime();
  private final RunningCalls calls = new RunningCalls();
  private final Duration whole;
  private final boolean hasTimeout;

  public TimeLimit(Request request) {
    this.whole = requireNonNullElse(request.settings().maxTime(), Limits.NONE.time());
    this.hasTimeout = request.spec().timeout() != null;
  }

  /** The same host, whose call is named if the time runs out before the search. */
  public Host watch(Host host) {
    return calls.watch(host);
  }

  /**
   * Does work that the search cannot begin without.
   *
   * @throws UserError if the time runs out, since there is no result yet
   */
  public <T, E extends Exception> T beforeSearch(Deadline.Task<T, E> task)
      throws E, InterruptedException {
    AtomicReference<String> awaited = new AtomicReference<>(".");
    Runnable noteCall =
        () ->
            calls
                .oldest()
                .ifPresent(
                    call -> awaited.set(", in this call:\n  " + withoutVariables(call.command())));
    Optional<T> result =
        Deadline.get(longer(whole, LEAST_FOR_START).minus(elapsed()), task, noteCall);
    if (result.isEmpty()) {
      throw UserError.badInput(
          "--max-time ran out before the search could begin"
              + awaited.get()
              + (hasTimeout
                  ? "\nGive a longer --max-time. A run that hangs takes all of its timeout."
                  : "\nIf the bug is a hang, add --timeout SECONDS. Otherwise give a longer --max-time."));
    }
    return result.get();
  }

  /** Does the work that checks a report, unless that takes too long. */
  public <T, E extends Exception> Optional<T> publishing(Deadline.Task<T, E> task)
      throws E, InterruptedException {
    return Deadline.get(left().plus(GRACE), task, () -> {});
  }

  /**
   * What to keep back from the search to make its result fit to publish. If the calls are too slow
   * for that in any case, the search gets all the time, so that the next run has less to do.
   */
  Duration reserveFor(Duration call) {
    if (call.multipliedBy(CALLS_FOR_REPORT).compareTo(left().dividedBy(2).plus(GRACE)) > 0) {
      return Duration.ZERO;
    }
    Duration wanted = call.plus(OVERHEAD).multipliedBy(CALLS_IN_RESERVE);
    return shorter(longer(wanted, whole.dividedBy(5)), whole);
  }

  /** The search gets at least half of what is left. */
  Duration forSearch(Duration reserve) {
    return longer(left().minus(reserve), left().dividedBy(2));
  }

  Duration forAnonymising(Duration reserve) {
    return longer(left(), shorter(reserve, GRACE));
  }

  /** A report can do without its explanation, but not without a run of each result. */
  Duration forExplaining(Duration runOfResults) {
    return left().minus(runOfResults.multipliedBy(CALLS_FOR_REPORT));
  }

  /** The user would not know those that a reduction adds. */
  private static Command withoutVariables(Command command) {
    return command.mapStages(stage -> stage.withEnvironment(List.of()));
  }

  private Duration left() {
    return longer(whole.minus(elapsed()), Duration.ZERO);
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  private static Duration longer(Duration one, Duration other) {
    return Collections.max(List.of(one, other));
  }

  private static Duration shorter(Duration one, Duration other) {
    return Collections.min(List.of(one, other));
  }
}
