package reduce.oracles.process;

import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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

  private final BiPredicate<Call, Run> isWanted;
  private final Map<String, Boolean> hasAgreed = new ConcurrentHashMap<>();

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

  boolean trusts(Stage stage) {
    return hasAgreed.getOrDefault(stage.program(), false);
  }

  /** Whether a stage's program has yet to be compared. A shell has no start to speak of. */
  boolean isUndecided(Stage stage) {
    return this != NEVER
        && !stage.isShell()
        && !hasAgreed.containsKey(stage.program())
        && !hasAgreed.containsValue(false);
  }

  boolean isWorthRepeating(Call call, Run real) {
    return real.time().compareTo(SLOW) < 0 && (!hasAgreed.isEmpty() || isWanted.test(call, real));
  }

  /** Decides on the programs of some stages. Addresses and temporary names differ in any two runs. */
  void compare(Set<Stage> stages, Call call, Run real, Run forked) {
    boolean agrees =
        real.stage() == forked.stage()
            && real.termination() == forked.termination()
            && real.status() == forked.status()
            && real.allOutput().lines().count() == forked.allOutput().lines().count()
            && Arrays.equals(real.written().orElse(null), forked.written().orElse(null))
            && isWanted.test(call, real) == isWanted.test(call, forked);
    stages.forEach(stage -> hasAgreed.merge(stage.program(), agrees, Boolean::logicalAnd));
  }
}
