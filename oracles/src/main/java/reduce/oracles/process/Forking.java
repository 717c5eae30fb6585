package reduce.oracles.process;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import reduce.shell.Stage;

/**
 * Which programs of a series of calls may be forked from a server. A program earns that when a
 * forked call has given the same outcome as a real one.
 */
public final class Forking {
  /** For calls that are always run for real. */
  public static final Forking NEVER = new Forking((call, run) -> false);

  /** To repeat a slower call costs more than a quicker start saves in many. */
  private static final Duration SLOW = Duration.ofSeconds(1);

  /** A call that has been run with some programs started afresh. */
  record Sample(Call call, Run real) {
    List<Stage> stagesRun() {
      return call.testCase().command().stages().subList(0, real.stage() + 1);
    }
  }

  private final BiPredicate<Call, Run> isWanted;
  private final Map<String, Boolean> isTrusted = new ConcurrentHashMap<>();
  private final AtomicReference<Optional<Sample>> sample = new AtomicReference<>(Optional.empty());

  /**
   * For calls that look for one outcome. The first comparison is made on a run that has it, since a
   * fork that agrees on everything else could still hide it.
   */
  public Forking(BiPredicate<Call, Run> isWanted) {
    this.isWanted = isWanted;
  }

  /** For a checker or a converter, which usually succeeds. */
  public static Forking ofHelper() {
    return new Forking((call, run) -> run.succeeded());
  }

  /** Keeps a run to compare with before the next call, if it can decide on a program. */
  public void learnFrom(Call call, Run real) {
    Sample offered = new Sample(call, real);
    if (this != NEVER
        && real.time().compareTo(SLOW) < 0
        && offered.stagesRun().stream().anyMatch(this::isUndecided)
        && (isTrusted.containsValue(true) || isWanted.test(call, real))) {
      sample.set(Optional.of(offered));
    }
  }

  Optional<Sample> takeSample() {
    return sample.getAndSet(Optional.empty());
  }

  boolean trusts(Stage stage) {
    return isTrusted.getOrDefault(stage.program(), false);
  }

  boolean isUndecided(Stage stage) {
    return this != NEVER && !isTrusted.containsKey(stage.program());
  }

  void decide(Stage stage, boolean mayFork) {
    isTrusted.merge(stage.program(), mayFork, Boolean::logicalAnd);
  }

  /** Only the lines of the output are counted, since addresses differ in any two runs. */
  boolean agrees(Sample known, Run forked) {
    Run real = known.real();
    return real.stage() == forked.stage()
        && real.termination() == forked.termination()
        && real.status() == forked.status()
        && real.allOutput().lines().count() == forked.allOutput().lines().count()
        && Arrays.equals(real.written().orElse(null), forked.written().orElse(null))
        && isWanted.test(known.call(), real) == isWanted.test(known.call(), forked);
  }
}
