package reduce.workflow.explain;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Condition;
import reduce.shell.Command;
import reduce.workflow.kinds.Origin;
import reduce.workflow.reduction.Checkpoint;
import reduce.workflow.reduction.EngineRunner;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Explanation.Variation;
import reduce.workflow.stored.Report;

/** Finds out what one reduction's failure depends on, where it is, and how to get past it. */
public final class Explainer {
  private static final Logger LOG = LoggerFactory.getLogger(Explainer.class);

  private final SearchSettings settings;
  private final RunStatistics statistics;
  private final ExplanationRuns runs;

  /** The builds that pass the original. Only these can show that a result has drifted. */
  private List<BuildSwap> passing = List.of();

  public Explainer(SearchSettings settings, RunStatistics statistics) {
    this.settings = settings;
    this.statistics = statistics;
    this.runs = new ExplanationRuns(statistics);
  }

  /**
   * What a step must be held to, if another build succeeds on its start and not on its result. A
   * fault here ends the run, since the result may be another bug.
   *
   * @param isFirst whether its start is the user's own input
   */
  public List<Condition> againstDrift(Reproduction start, Reproduction result, boolean isFirst)
      throws InterruptedException {
    if (!result.failure().isDecidedByOneRun()) {
      return List.of();
    }
    List<Condition> onPass =
        start.failure().isWrongResult() ? new FaultyPass(start).againstDrift(result) : List.of();
    if (!settings.explain()) {
      return onPass;
    }
    OtherBuilds builds = new OtherBuilds(start, result, runs);
    if (isFirst) {
      passing =
          builds.table().stream()
              .filter(row -> row.original().passes())
              .map(OtherBuilds.Row::swap)
              .toList();
    }
    List<BuildSwap> swaps = passing.stream().filter(swap -> swap.isIn(start.command())).toList();
    return Stream.concat(onPass.stream(), builds.againstDrift(swaps).stream()).toList();
  }

  /**
   * Explains a chain that has ended, given the engine runner of each step.
   *
   * @param firstPublished the index of the first step whose result may be quoted
   */
  public Analysis explain(List<EngineRunner> steps, int firstPublished)
      throws InterruptedException {
    List<EngineRunner> published = steps.subList(firstPublished, steps.size());
    Optional<Report.BlamedPass> blamedPass =
        settings.keepCommand()
            ? Optional.empty()
            : unlessFaulty(() -> blamedPass(published), Optional.empty());
    if (!settings.explain()) {
      return new Analysis(blamedPass, List.of(), new Explanation(), List.of());
    }
    List<Origin> origins =
        unlessFaulty(
            () -> OriginTracing.of(steps.stream().map(EngineRunner::checkpoint).toList()),
            List.of());
    Analysis traced = new Analysis(blamedPass, origins, new Explanation(), List.of());
    return steps.stream()
            .allMatch(step -> step.checkpoint().confirmed().failure().isDecidedByOneRun())
        ? unlessFaulty(() -> withFurtherRuns(traced, steps.get(0).checkpoint(), published), traced)
        : traced;
  }

  /** The last step has the smallest module, and so the shortest change. */
  private static Optional<Report.BlamedPass> blamedPass(List<EngineRunner> steps)
      throws InterruptedException {
    Optional<Report.BlamedPass> blamed = Optional.empty();
    for (int at = steps.size() - 1; at >= 0 && blamed.isEmpty(); at--) {
      blamed = Bisection.of(steps.get(at).checkpoint());
    }
    return blamed;
  }

  /** The result matters more than its explanation. With assertions on, as in tests, it does not. */
  private <T> T unlessFaulty(Part<T> part, T otherwise) throws InterruptedException {
    try {
      return part.seek();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
      if (Explainer.class.desiredAssertionStatus()) {
        throw fault;
      }
      LOG.debug("a part of the explanation has failed", fault);
      statistics.warning(
          "a part of the explanation is missing, through a fault in reduce that --verbose shows");
      return otherwise;
    }
  }

  private Analysis withFurtherRuns(Analysis traced, Checkpoint given, List<EngineRunner> steps)
      throws InterruptedException {
    Checkpoint first = steps.get(0).checkpoint();
    Host host = first.confirmed().host();
    List<String> needed =
        steps.stream()
            .flatMap(step -> step.checkpoint().searched().command().stages().stream())
            .flatMap(stage -> stage.arguments().stream())
            .distinct()
            .toList();
    List<String> passes =
        Stream.concat(
                traced.blamedPass().map(Report.BlamedPass::pass).stream(),
                steps.stream().map(step -> failingPassOf(step.checkpoint().confirmed())))
            .filter(not(String::isEmpty))
            .distinct()
            .toList();
    WorkaroundSearch workarounds = new WorkaroundSearch(given.start(), runs);
    List<OtherBuilds.Row> table = new OtherBuilds(first.start(), first.confirmed(), runs).table();
    List<Variation> variations = new ArrayList<>();
    List<WorkaroundSearch.Found> found = new ArrayList<>();
    List<Part<?>> parts =
        List.of(
            () -> variations.addAll(new Variations(steps.get(steps.size() - 1), runs).ofText()),
            () -> found.addAll(workarounds.byFlag(passes, needed)));
    host.pool().map(parts, Part::seek);
    for (EngineRunner step : steps) {
      for (Variation flag : new Variations(step, runs).ofFlags()) {
        variations.add(
            new Variation(flag.file(), flag.change().map(renaming(step.checkpoint())), true, ""));
      }
    }
    variations.sort(Comparator.comparing(variation -> !variation.passes()));
    workarounds.byBuild(given.equals(first) ? table : List.of()).ifPresent(found::add);
    Explanation explanation =
        new Explanation(
            variations,
            table.stream()
                .filter(OtherBuilds.Row::tellsOfBug)
                .map(row -> row.describe(host.builds()))
                .toList(),
            found.stream().map(each -> each.change().map(renaming(first))).toList());
    return new Analysis(
        traced.blamedPass(),
        traced.origins(),
        explanation,
        found.stream().map(WorkaroundSearch.Found::command).toList());
  }

  private static String failingPassOf(Reproduction result) {
    Evidence evidence = Evidence.of(result.failure(), result.trial());
    String only = Blame.of(result, evidence).onlyPassIn(result.command());
    return only.isEmpty() ? evidence.pass() : only;
  }

  /** Gives flags the words that a step's published command has in them. */
  private static UnaryOperator<String> renaming(Checkpoint step) {
    UnaryOperator<Command> renaming = step.confirmed().trial().testCase().renaming();
    // The blank makes the text an operand, which is never dropped.
    return flags ->
        renaming
            .apply(Command.of(List.of("tool", " " + flags)))
            .stages()
            .get(0)
            .words()
            .get(1)
            .strip();
  }

  /** A part of the explanation, which takes calls to find. */
  @FunctionalInterface
  private interface Part<T> {
    T seek() throws InterruptedException;
  }
}
