package reduce.oracles.source;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Forking;
import reduce.oracles.process.Limits;
import reduce.shell.Stage;

/**
 * Objects to source with a fault that the original does not have, as clang sees it.
 *
 * @param language what {@code -x} calls the source's language
 */
public record ClangFaults(TestRunner runner, Limits limits, String language, Forking forking) {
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

  public ClangFaults(TestRunner runner, Limits limits, String language) {
    this(runner, limits, language, Forking.ofHelper());
  }

  /**
   * Demands that a candidate be no worse than the original. It is empty if there is no clang, or if
   * the source is for another compiler and needs headers or extensions that clang lacks.
   */
  public Optional<Condition> noneBeyond(Trial original) throws InterruptedException {
    boolean mustCompile =
        !language.equals(FrontEnd.OPENCL)
            && !FrontEnd.isDriver(original.command().readingStage(), runner.host().toolbox());
    return faultsOf(original)
        .filter(faults -> !mustCompile || !faults.contains(REJECTED))
        .map(
            tolerated ->
                Condition.that(
                    "clang finds no fault but " + tolerated,
                    trial -> tolerated.containsAll(faultsOf(trial).orElse(Set.of()))));
  }

  /** Whether clang finds an error in the source of a trial, under that trial's flags. */
  public boolean rejects(Trial trial) throws InterruptedException {
    return faultsOf(trial).filter(faults -> faults.contains(REJECTED)).isPresent();
  }

  private Optional<Set<String>> faultsOf(Trial trial) throws InterruptedException {
    Stage reader = trial.command().readingStage();
    Toolbox toolbox = runner.host().toolbox();
    if (FrontEnd.isDriver(reader, toolbox)) {
      return Optional.of(faultsIn(trial.run().allOutput()));
    }
    Optional<FrontEnd> clang = FrontEnd.of(reader, language, toolbox);
    return clang.isEmpty()
        ? Optional.empty()
        : Optional.of(
            faultsIn(clang.get().check(runner, trial.testCase(), limits, forking).output()));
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
