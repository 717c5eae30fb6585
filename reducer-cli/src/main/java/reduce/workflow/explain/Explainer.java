package reduce.workflow.explain;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Symptom;
import reduce.oracles.tools.WorkaroundCandidates.Remedy;
import reduce.workflow.kinds.Origin;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.steps.Checkpoint;
import reduce.workflow.steps.RunStatistics;
import reduce.workflow.steps.Searcher;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Explanation.Variation;
import reduce.workflow.stored.Report;

/** Finds out what one reduction's failure depends on, where it is, and how to get past it. */
public final class Explainer {
  private static final Logger LOG = LoggerFactory.getLogger(Explainer.class);

  private final SearchSettings settings;
  private final ExplanationRuns runs;

  /** The builds that pass the original. Only these can show that a result has drifted. */
  private List<BuildSwap> passing = List.of();

  /** Explains as far as the effort says. */
  public Explainer(SearchSettings settings, RunStatistics statistics) {
    this.settings = settings;
    this.runs = new ExplanationRuns(statistics);
  }

  /**
   * What a link must be held to, if another build passes its start and not its result.
   *
   * @param isFirst whether its start is the user's own input
   */
  public List<Condition> againstDrift(Reduced start, Reduced result, boolean isFirst)
      throws InterruptedException {
    return tellsByOneRun(start.problem())
        ? unlessFaulty(() -> demandsOn(new OtherBuilds(start, result, runs), isFirst), List.of())
        : List.of();
  }

  private List<Condition> demandsOn(OtherBuilds builds, boolean isFirst)
      throws InterruptedException {
    if (isFirst) {
      passing =
          builds.table().stream()
              .filter(row -> row.original().passes())
              .map(OtherBuilds.Row::swap)
              .toList();
    }
    return builds.againstDrift(
        passing.stream().filter(swap -> swap.isIn(builds.start().problem().command())).toList());
  }

  /** Explains a chain that has ended, given the searcher of each link. */
  public Analysis explain(List<Searcher> steps) throws InterruptedException {
    Checkpoint first = steps.get(0).checkpoint();
    Optional<Report.BlamedPass> maker =
        settings.keepCommand()
            ? Optional.empty()
            : unlessFaulty(() -> Bisection.of(first.problem()), Optional.empty());
    if (!settings.explain()) {
      return new Analysis(maker, List.of(), new Explanation(), List.of());
    }
    List<Origin> origins = OriginTracing.of(steps.stream().map(Searcher::checkpoint).toList());
    Analysis traced = new Analysis(maker, origins, new Explanation(), List.of());
    return steps.stream().allMatch(step -> tellsByOneRun(step.checkpoint().problem()))
        ? unlessFaulty(() -> withClaims(traced, steps), traced)
        : traced;
  }

  private static <T> T unlessFaulty(Part<T> part, T otherwise) throws InterruptedException {
    try {
      return part.seek();
    } catch (RuntimeException fault) {
      LOG.debug("a fault costs a part of the explanation, and not the report", fault);
      return otherwise;
    }
  }

  private Analysis withClaims(Analysis traced, List<Searcher> steps) throws InterruptedException {
    Checkpoint first = steps.get(0).checkpoint();
    Host host = first.problem().setup().host();
    List<Variation> flags =
        steps.stream().flatMap(step -> new Variations(step, runs).ofFlags().stream()).toList();
    List<String> passes =
        Stream.concat(
                traced.maker().map(Report.BlamedPass::pass).stream(),
                steps.stream().map(step -> step.checkpoint().pass()))
            .filter(not(String::isEmpty))
            .toList();
    Workarounds workarounds = new Workarounds(first.start().with(steps.get(0)::hurried), runs);
    List<OtherBuilds.Row> table = new OtherBuilds(first.start(), first.confirmed(), runs).table();
    List<Variation> variations = new ArrayList<>();
    List<Remedy> remedies = new ArrayList<>();
    List<Part<?>> parts =
        List.of(
            () -> variations.addAll(new Variations(steps.get(steps.size() - 1), runs).ofText()),
            () -> remedies.addAll(workarounds.byFlag(passes, flags).stream().toList()));
    host.pool().map(parts, Part::seek);
    variations.addAll(flags);
    variations.sort(Comparator.comparing(variation -> !variation.passes()));
    workarounds.byBuild(table).ifPresent(remedies::add);
    Explanation explanation =
        new Explanation(
            variations,
            table.stream().map(row -> row.claim(host.builds())).toList(),
            remedies.stream()
                .map(remedy -> new Explanation.Change(remedy.from(), remedy.to()))
                .toList());
    return new Analysis(
        traced.maker(),
        traced.origins(),
        explanation,
        remedies.stream().map(Remedy::command).toList());
  }

  /** A part of the explanation, which takes calls to find. */
  @FunctionalInterface
  private interface Part<T> {
    T seek() throws InterruptedException;
  }

  /** A flaky failure may pass by chance, and a script's no may have any cause. */
  private boolean tellsByOneRun(Problem problem) {
    return settings.explain()
        && problem.rate() == 1
        && !(problem.symptom() instanceof Symptom.Script);
  }
}
