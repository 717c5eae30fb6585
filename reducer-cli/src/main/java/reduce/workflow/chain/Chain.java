package reduce.workflow.chain;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.Refusal;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.workflow.explain.Explainer;
import reduce.workflow.finding.Opening;
import reduce.workflow.handover.Handover;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.Subject;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Effort;
import reduce.workflow.steps.Best;
import reduce.workflow.steps.Budget;
import reduce.workflow.steps.Ledger;
import reduce.workflow.steps.Place;
import reduce.workflow.steps.Schedule;
import reduce.workflow.steps.Searcher;

/** Takes problems down one after another, each handed over from the last. */
final class Chain implements AutoCloseable {
  /** A source that takes longer to compile goes to IR first. */
  private static final Duration SLOW = Duration.ofSeconds(2);

  private final Effort effort;
  private final List<Handover> handovers;
  private final Ledger ledger;
  private final Explainer explainer;
  private final List<Opening> openings = new ArrayList<>();
  private final List<Searcher> links = new ArrayList<>();

  Chain(
      Subject subject, Effort effort, List<Handover> handovers, Ledger ledger, Explainer explainer)
      throws InterruptedException {
    this.effort = effort;
    this.handovers = effort.keepCommand() ? List.of() : handovers;
    this.ledger = ledger;
    this.explainer = explainer;
    open(subject);
  }

  /** The problem that the user gave. */
  Reduced start() {
    return openings.get(0).start();
  }

  /** The links so far, the input's own first. */
  List<Best> links() {
    return links.stream().map(Searcher::best).toList();
  }

  /** The searcher of each link. */
  List<Searcher> searchers() {
    return links;
  }

  void follow(Folder folder) throws InterruptedException {
    Opening first = openings.get(0);
    Best source = add(first, "", folder);
    if (isBetterTakenAsIr(folder)) {
      source.hold(start());
      Duration before = ledger.elapsed();
      followFrom(start(), folder);
      if (links.size() > 1) {
        Duration ir = ledger.elapsed().minus(before);
        takeDown(
            first,
            source,
            Budget.forSource(start().problem().subject().input().kind().isParsed(), ir, ledger),
            folder);
        return;
      }
    }
    followFrom(takeDown(first, source, Budget.NONE, folder), folder);
  }

  private boolean isBetterTakenAsIr(Folder folder) {
    InputKind kind = start().problem().subject().input().kind();
    Trial trial = start().trial();
    boolean isSlow = !trial.timedOut() && trial.run().time().compareTo(SLOW) > 0;
    return kind.binaryForm().isEmpty()
        && start()
            .problem()
            .subject()
            .host()
            .toolbox()
            .toolOf(trial.command().readingStage().program())
            .compilesSource()
        && (!kind.isParsed() || folder.journal().fix("slow", isSlow ? 1 : 0) > 0);
  }

  private void followFrom(Reduced start, Folder folder) throws InterruptedException {
    Reduced last = start;
    for (Optional<Handover.Next> next = handOver(last); next.isPresent(); next = handOver(last)) {
      ledger.note(next.get().reason() + ", so that is reduced too");
      int whole = links.size();
      try {
        Opening opening =
            open(last.problem().subject().next(next.get().input(), next.get().command()));
        last = takeDown(opening, add(opening, next.get().pass(), folder), Budget.NONE, folder);
      } catch (Refusal refusal) {
        links.subList(whole, links.size()).clear();
        ledger.warning(next.get().reason() + ", but that was not reduced: " + refusal.getMessage());
        return;
      }
    }
  }

  private Optional<Handover.Next> handOver(Reduced last) throws InterruptedException {
    Reduced hurried = last.with(links.get(links.size() - 1)::hurried);
    for (Handover handover : handovers) {
      Optional<Handover.Next> next = handover.after(hurried, ledger);
      if (next.isPresent()) {
        return next;
      }
    }
    return Optional.empty();
  }

  private Opening open(Subject subject) throws InterruptedException {
    Opening opening = Opening.of(subject, ledger);
    openings.add(opening);
    // The report has the versions, which come in meanwhile.
    subject
        .tools(opening.start().problem().command().stages().stream())
        .map(subject.host()::programOf)
        .forEach(subject.host().builds()::askVersion);
    return opening;
  }

  private Best add(Opening opening, String pass, Folder folder) {
    Place place =
        Place.after(
            links().stream().map(Best::place).toList(),
            opening.start().problem().subject().input());
    Best best =
        new Best(folder.results(), place, pass, folder.asFirstMeasured(opening.start(), place));
    links.add(new Searcher(folder.journal(), effort.jobs(), ledger, best, Budget.NONE));
    return best;
  }

  private Reduced takeDown(Opening opening, Best best, Budget budget, Folder folder)
      throws InterruptedException {
    Reduced start = folder.asFirstMeasured(opening.start(), best.place());
    Searcher searcher = new Searcher(folder.journal(), effort.jobs(), ledger, best, budget);
    if (start.problem().isOnTrust() && !searcher.bearsFruit(start.problem())) {
      start = folder.asFirstMeasured(opening.checkedStart(), best.place());
    }
    Schedule schedule = new Schedule(searcher, effort.keepCommand() || budget != Budget.NONE);
    Reduced result = schedule.run(start);
    List<Condition> held = explainer.againstDrift(start, result, opening.equals(openings.get(0)));
    return held.isEmpty() ? result : again(schedule, start, held);
  }

  /** As closing conditions, these let the search replay at no cost up to the step that drifted. */
  private Reduced again(Schedule schedule, Reduced start, List<Condition> held)
      throws InterruptedException {
    ledger.note(
        "another build passes the original and not the result, so the result is held to that build too");
    Problem problem = start.problem();
    List<Condition> closing =
        Stream.concat(problem.closingConditions().stream(), held.stream()).toList();
    Reduced result =
        schedule
            .run(start.with(same -> same.demanding(problem.conditions(), closing)))
            .with(smaller -> smaller.demanding(problem.conditions(), problem.closingConditions()));
    schedule.searcher().best().hold(result);
    return result;
  }

  @Override
  public void close() {
    openings.forEach(Opening::close);
  }
}
