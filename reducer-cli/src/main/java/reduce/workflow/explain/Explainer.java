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
import reduce.oracles.tools.Remedies.Remedy;
import reduce.workflow.kinds.Origin;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Effort;
import reduce.workflow.steps.Best;
import reduce.workflow.steps.Ledger;
import reduce.workflow.steps.Searcher;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Explanation.Variation;
import reduce.workflow.stored.Report;

/** Finds out what one reduction's failure depends on, where it is, and how to get past it. */
public final class Explainer {
  private static final Logger LOG = LoggerFactory.getLogger(Explainer.class);

  private final Effort effort;
  private final Runs runs;

  /** The builds that pass the original. Only these can show that a result has drifted. */
  private List<Swap> passing = List.of();

  /** Explains as far as the effort says. */
  public Explainer(Effort effort, Ledger ledger) {
    this.effort = effort;
    this.runs = new Runs(ledger);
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
  public Insights explain(List<Searcher> links) throws InterruptedException {
    Best first = links.get(0).best();
    Optional<Report.Maker> maker =
        effort.keepCommand()
            ? Optional.empty()
            : unlessFaulty(() -> Bisection.of(first.problem()), Optional.empty());
    if (!effort.explain()) {
      return new Insights(maker, List.of(), new Explanation(), List.of());
    }
    List<Origin> origins = Tracing.of(links.stream().map(Searcher::best).toList());
    Insights traced = new Insights(maker, origins, new Explanation(), List.of());
    return links.stream().allMatch(link -> tellsByOneRun(link.best().problem()))
        ? unlessFaulty(() -> withClaims(traced, links), traced)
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

  private Insights withClaims(Insights traced, List<Searcher> links) throws InterruptedException {
    Best first = links.get(0).best();
    Host host = first.problem().subject().host();
    List<Variation> flags =
        links.stream().flatMap(link -> new Variations(link, runs).ofFlags().stream()).toList();
    List<String> passes =
        Stream.concat(
                traced.maker().map(Report.Maker::pass).stream(),
                links.stream().map(link -> link.best().pass()))
            .filter(not(String::isEmpty))
            .toList();
    Workarounds workarounds = new Workarounds(first.start().with(links.get(0)::hurried), runs);
    List<OtherBuilds.Row> table = new OtherBuilds(first.start(), first.confirmed(), runs).table();
    List<Variation> variations = new ArrayList<>();
    List<Remedy> remedies = new ArrayList<>();
    List<Part<?>> parts =
        List.of(
            () -> variations.addAll(new Variations(links.get(links.size() - 1), runs).ofText()),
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
    return new Insights(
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
    return effort.explain()
        && problem.rate() == 1
        && !(problem.symptom() instanceof Symptom.Script);
  }
}
