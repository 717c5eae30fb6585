package reduce.oracles.source;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.command.Stage;
import reduce.engine.Verdict;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Judge;
import reduce.oracles.judge.Trial;

/** Objects to source with a fault that the original does not have, as clang sees it. */
public final class Nonsense implements Condition {
  private static final List<String> FAULTS =
      List.of(
          "implicit-int",
          "implicit-function-declaration",
          "return-type",
          "uninitialized",
          "int-conversion");
  private static final String REJECTED = "an error";
  private static final Pattern WARNING = Pattern.compile("\\[(?:-Werror,)?-W([\\w-]+)]");

  static final List<String> WARNING_FLAGS = FAULTS.stream().map(fault -> "-W" + fault).toList();

  private final Judge judge;
  private final Set<String> tolerated;

  private Nonsense(Judge judge, Set<String> tolerated) {
    this.judge = judge;
    this.tolerated = tolerated;
  }

  /** A judge of what is worse than the original; empty if there is no clang. */
  public static Optional<Nonsense> beyond(Trial original, Judge judge) throws InterruptedException {
    return faultsOf(original, judge).map(faults -> new Nonsense(judge, faults));
  }

  @Override
  public Optional<Verdict> objection(Trial trial) throws InterruptedException {
    return faultsOf(trial, judge).stream()
        .flatMap(Set::stream)
        .filter(fault -> !tolerated.contains(fault))
        .findFirst()
        .map(fault -> new Verdict.Invalid("clang finds " + fault));
  }

  private static Optional<Set<String>> faultsOf(Trial trial, Judge judge)
      throws InterruptedException {
    Stage reader = trial.command().readingStage();
    if (FrontEnd.isDriver(reader)) {
      return Optional.of(faultsIn(trial.run().allOutput()));
    }
    Optional<FrontEnd> clang = FrontEnd.of(reader);
    return clang.isEmpty()
        ? Optional.empty()
        : Optional.of(faultsIn(clang.get().check(judge, trial.input()).output()));
  }

  private static Set<String> faultsIn(String output) {
    Set<String> faults = new TreeSet<>();
    for (MatchResult warning : WARNING.matcher(output).results().toList()) {
      String name = warning.group(1).replace("return-mismatch", "return-type");
      FAULTS.stream()
          .filter(fault -> name.endsWith(fault) || name.startsWith(fault + "-const"))
          .forEach(faults::add);
    }
    if (Pattern.compile(":\\d+: (?:fatal )?error: ").matcher(output).find()) {
      faults.add(REJECTED);
    }
    return faults;
  }
}
