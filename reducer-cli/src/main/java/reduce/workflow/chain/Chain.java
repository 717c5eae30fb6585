package reduce.workflow.chain;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.workflow.explain.Explainer;
import reduce.workflow.finding.Opening;
import reduce.workflow.handover.Handover;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.steps.Budget;
import reduce.workflow.steps.Checkpoint;
import reduce.workflow.steps.ResultNames;
import reduce.workflow.steps.RunStatistics;
import reduce.workflow.steps.Schedule;
import reduce.workflow.steps.Searcher;

/** Takes problems down one after another, each handed over from the last. */
final class Chain implements AutoCloseable {
  /** A source that takes longer to compile goes to IR first. */
  private static final Duration SLOW = Duration.ofSeconds(2);

  private final SearchSettings settings;
  private final List<Handover> handovers;
  private final RunStatistics statistics;
  private final Explainer explainer;
  private final List<Opening> openings = new ArrayList<>();
  private final List<Searcher> steps = new ArrayList<>();

  Chain(
      TestSetup setup,
      SearchSettings settings,
      List<Handover> handovers,
      RunStatistics statistics,
      Explainer explainer)
      throws InterruptedException {
    this.settings = settings;
    this.handovers = settings.keepCommand() ? List.of() : handovers;
    this.statistics = statistics;
    this.explainer = explainer;
    open(setup);
  }

  /** The problem that the user gave. */
  Reduced start() {
    return openings.get(0).start();
  }

  /** The links so far, the input's own first. */
  List<Checkpoint> steps() {
    return steps.stream().map(Searcher::checkpoint).toList();
  }

  /** The searcher of each link. */
  List<Searcher> searchers() {
    return steps;
  }

  void follow(OutputDirectory directory) throws InterruptedException {
    Opening first = openings.get(0);
    Checkpoint source = add(first, "", directory);
    if (isBetterTakenAsIr(directory)) {
      source.hold(start());
      Duration before = statistics.elapsed();
      followFrom(start(), directory);
      if (steps.size() > 1) {
        Duration ir = statistics.elapsed().minus(before);
        takeDown(
            first,
            source,
            Budget.forSource(start().problem().setup().input().kind().isParsed(), ir, statistics),
            directory);
        return;
      }
    }
    followFrom(takeDown(first, source, Budget.NONE, directory), directory);
  }

  private boolean isBetterTakenAsIr(OutputDirectory directory) {
    InputKind kind = start().problem().setup().input().kind();
    Trial trial = start().trial();
    boolean isSlow = !trial.timedOut() && trial.run().time().compareTo(SLOW) > 0;
    return kind.binaryForm().isEmpty()
        && start()
            .problem()
            .setup()
            .host()
            .toolbox()
            .toolOf(trial.command().readingStage().program())
            .compilesSource()
        && (!kind.isParsed() || directory.journal().fix("slow", isSlow ? 1 : 0) > 0);
  }

  private void followFrom(Reduced start, OutputDirectory directory) throws InterruptedException {
    Reduced last = start;
    for (Optional<Handover.Next> next = handOver(last); next.isPresent(); next = handOver(last)) {
      statistics.note(next.get().reason() + ", so that is reduced too");
      int whole = steps.size();
      try {
        Opening opening =
            open(last.problem().setup().next(next.get().input(), next.get().command()));
        last =
            takeDown(opening, add(opening, next.get().pass(), directory), Budget.NONE, directory);
      } catch (UserError error) {
        steps.subList(whole, steps.size()).clear();
        statistics.warning(
            next.get().reason() + ", but that was not reduced: " + error.getMessage());
        return;
      }
    }
  }

  private Optional<Handover.Next> handOver(Reduced last) throws InterruptedException {
    Reduced hurried = last.with(steps.get(steps.size() - 1)::hurried);
    for (Handover handover : handovers) {
      Optional<Handover.Next> next = handover.after(hurried, statistics);
      if (next.isPresent()) {
        return next;
      }
    }
    return Optional.empty();
  }

  private Opening open(TestSetup setup) throws InterruptedException {
    Opening opening = Opening.of(setup, statistics);
    openings.add(opening);
    // The report has the versions, which come in meanwhile.
    setup
        .tools(opening.start().problem().command().stages().stream())
        .map(setup.host()::programOf)
        .forEach(setup.host().builds()::askVersion);
    return opening;
  }

  private Checkpoint add(Opening opening, String pass, OutputDirectory directory) {
    ResultNames names =
        ResultNames.after(
            steps().stream().map(Checkpoint::names).toList(),
            opening.start().problem().setup().input());
    Checkpoint checkpoint =
        new Checkpoint(
            directory.results(), names, pass, directory.asFirstMeasured(opening.start(), names));
    steps.add(
        new Searcher(directory.journal(), settings.jobs(), statistics, checkpoint, Budget.NONE));
    return checkpoint;
  }

  private Reduced takeDown(
      Opening opening, Checkpoint checkpoint, Budget budget, OutputDirectory directory)
      throws InterruptedException {
    Reduced start = directory.asFirstMeasured(opening.start(), checkpoint.names());
    Searcher searcher =
        new Searcher(directory.journal(), settings.jobs(), statistics, checkpoint, budget);
    if (start.problem().isOnTrust() && !searcher.bearsFruit(start.problem())) {
      start = directory.asFirstMeasured(opening.checkedStart(), checkpoint.names());
    }
    Schedule schedule = new Schedule(searcher, settings.keepCommand() || budget != Budget.NONE);
    Reduced result = schedule.run(start);
    List<Condition> held = explainer.againstDrift(start, result, opening.equals(openings.get(0)));
    return held.isEmpty() ? result : again(schedule, start, held);
  }

  /** As closing conditions, these let the search replay at no cost up to the step that drifted. */
  private Reduced again(Schedule schedule, Reduced start, List<Condition> held)
      throws InterruptedException {
    statistics.note(
        "another build passes the original and not the result, so the result is held to that build too");
    Problem problem = start.problem();
    List<Condition> closing =
        Stream.concat(problem.closingConditions().stream(), held.stream()).toList();
    Reduced result =
        schedule
            .run(start.with(same -> same.demanding(problem.conditions(), closing)))
            .with(smaller -> smaller.demanding(problem.conditions(), problem.closingConditions()));
    schedule.searcher().checkpoint().hold(result);
    return result;
  }

  @Override
  public void close() {
    openings.forEach(Opening::close);
  }
}
