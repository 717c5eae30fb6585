package reduce.workflow.chain;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import reduce.oracles.UserError;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Trial;
import reduce.workflow.anonymise.Anonymiser;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.explain.Analysis;
import reduce.workflow.explain.Explainer;
import reduce.workflow.handover.Handover;
import reduce.workflow.hidden.Finding;
import reduce.workflow.hidden.HiddenFailures;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reduction.Checkpoint;
import reduce.workflow.reduction.EngineRunner;
import reduce.workflow.reduction.ReductionLoop;
import reduce.workflow.reduction.ResultNames;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reduction.SourceBudget;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.RepresentationChoice;
import reduce.workflow.reproducer.Reproducer;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Listener;
import reduce.workflow.request.ResumeKey;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.request.Sizes;
import reduce.workflow.stored.Ending;
import reduce.workflow.stored.OutputDirectory;
import reduce.workflow.stored.ResultFiles;

/**
 * One whole reduction: it reduces one test case after another, each handed over from the result of
 * the last, takes the user's words out of them, and has the failure explained. To stop it,
 * interrupt its thread.
 */
public final class Chain implements OutputDirectory.Owner {
  /** A source that takes longer to compile goes to IR first. */
  private static final Duration SLOW = Duration.ofSeconds(2);

  private static final Duration LEAST_TO_LOOK_BEHIND = Duration.ofSeconds(2);

  private final Reproduction original;
  private final Sizes inputSizes;
  private final SearchSettings settings;
  private final InputKinds kinds;
  private final List<Handover> handovers;
  private final RunStatistics statistics;
  private final Explainer explainer;
  private final List<EngineRunner> steps = new ArrayList<>();
  private boolean isSourceDeferred;
  private boolean isSourceReduced;
  private Analysis analysis = Analysis.NONE;

  private Chain(
      Reproduction original,
      SearchSettings settings,
      InputKinds kinds,
      List<Handover> handovers,
      RunStatistics statistics) {
    this.original = original;
    this.inputSizes = original.setup().input().sizes(original.document());
    this.settings = settings;
    this.kinds = kinds;
    // Only a source can be compared with the reference.
    this.handovers =
        settings.keepCommand() || original.setup().comparison().isPresent() ? List.of() : handovers;
    this.statistics = statistics;
    this.explainer = new Explainer(settings, statistics);
  }

  /** Finds the failure, and checks that it can be reduced. Nothing is written yet. */
  public static Chain start(
      Reproducer reproducer,
      SearchSettings settings,
      InputKinds kinds,
      List<Handover> handovers,
      Listener listener)
      throws InterruptedException {
    RunStatistics statistics = new RunStatistics(listener, reproducer.setup().runner().counter());
    return new Chain(reproducer.reproduce(statistics), settings, kinds, handovers, statistics);
  }

  @Override
  public ResumeKey key() {
    TestSetup setup = original.setup();
    return new ResumeKey(
        setup.programs(original.command()),
        setup.input().bytes(),
        original.document().text(),
        original.command(),
        setup.spec(),
        settings.keepCommand(),
        original.signature());
  }

  @Override
  public boolean resultStillFailsIn(ResultFiles results) throws InterruptedException {
    ResultNames names = ResultNames.after(List.of(), original.setup().input());
    String text = Checkpoint.earlierIn(results, names).orElse(original.document().text());
    return text.equals(original.document().text()) || original.isStillShownBy(text);
  }

  public Outcome run(OutputDirectory directory, TimeLimit limit) {
    Duration reserve = limit.reserveFor(original.trial().run().time());
    Ending ending = Deadline.run(limit.forSearch(reserve), () -> reduce(directory));
    boolean isFinished = ending == Ending.FINISHED;
    if (!isFinished) {
      steps.forEach(step -> step.checkpoint().catchUp(statistics));
    }
    List<StepResult> searched = results();
    List<ReducedCase> cases = new ArrayList<>();
    if (ending != Ending.INTERRUPTED) {
      statistics.phase("replacing your names");
      Ending anonymous =
          Deadline.run(
              limit.forAnonymising(reserve), () -> cases.addAll(anonymise(searched, isFinished)));
      ending = anonymous == Ending.FINISHED ? ending : anonymous;
    }
    if (ending == Ending.FINISHED) {
      statistics.phase("explaining the failure");
      Duration runOfResults =
          cases.stream()
              .map(reduced -> reduced.step().confirmed().trial().run().time())
              .reduce(Duration.ZERO, Duration::plus);
      Ending explained =
          Deadline.run(
              limit.forExplaining(runOfResults),
              () -> {
                analysis = explainer.explain(steps, firstPublished());
                lookBehind();
              });
      if (explained == Ending.OUT_OF_TIME) {
        statistics.note("the result is final, but no time is left to explain it");
      } else {
        ending = explained;
      }
    }
    if (ending == Ending.INTERRUPTED) {
      // A report is written only once its scripts have been run.
      cases.clear();
    }
    return new Outcome(
        results(), searched.get(0), cases, original.command(), analysis, ending, statistics);
  }

  /** Looks for a short while for other bugs of the input. A triage takes the time to find all. */
  private void lookBehind() throws InterruptedException {
    if (!settings.explain()
        || original.setup().comparison().isPresent()
        || !steps.get(0).checkpoint().confirmed().failure().isSteadyCrash()) {
      return;
    }
    statistics.phase("looking for bugs behind this one");
    Consumer<Finding> listener =
        finding -> {
          Trial trial = finding.trial();
          boolean isOnlySlow = trial.timedOut() && original.setup().spec().timeout() == null;
          if (trial.showsBug() && !isOnlySlow && !original.failure().isShownIn(trial)) {
            statistics.met(
                new RunStatistics.OtherBug(trial.signature(), finding.text(), original, true));
          }
        };
    Duration time =
        Collections.max(List.of(LEAST_TO_LOOK_BEHIND, statistics.elapsed().dividedBy(5)));
    Deadline.get(
        time,
        () -> HiddenFailures.in(original, HiddenFailures.Goal.FAILURES_ONLY, listener),
        () -> {});
  }

  /** Saves each step as it stands, even after a second Ctrl-C. */
  private List<StepResult> results() {
    List<StepResult> results = new ArrayList<>();
    while (results.size() < steps.size()) {
      try {
        Thread.interrupted();
        results.add(steps.get(results.size()).checkpoint().result());
      } catch (InterruptedException again) {
        statistics.note("saving the result");
      }
    }
    return results;
  }

  private void reduce(OutputDirectory directory) throws InterruptedException {
    EngineRunner source = addStep(original, "", directory);
    Duration before = statistics.elapsed();
    if (isBetterTakenAsIr(directory)) {
      isSourceDeferred = true;
      followFrom(source.checkpoint().hold(source.checkpoint().start()), directory);
      isSourceDeferred = steps.size() > 1;
    }
    if (isSourceDeferred) {
      boolean isTimed = original.setup().input().kind().isReducedAfterItsIr();
      SourceBudget budget =
          SourceBudget.forSource(isTimed, statistics.elapsed().minus(before), statistics);
      reduce(source.within(budget));
      isSourceReduced = !budget.isSpent();
    } else {
      followFrom(reduce(source), directory);
    }
    steps.forEach(step -> step.checkpoint().save());
  }

  /** A source that was left for later, and then not reduced to its end, stays private. */
  private int firstPublished() {
    return isSourceDeferred && !isSourceReduced && steps.size() > 1 ? 1 : 0;
  }

  private List<ReducedCase> anonymise(List<StepResult> searched, boolean isFinished)
      throws InterruptedException {
    List<ReducedCase> cases = new ArrayList<>();
    for (int at = firstPublished(); at < steps.size(); at++) {
      Anonymiser anonymiser =
          new Anonymiser(
              steps.get(at), searched.get(at), kinds, isFinished, settings.keepCommand());
      cases.add(anonymiser.run(isFinished && !(at == 0 && isSourceDeferred)));
    }
    return cases;
  }

  private boolean isBetterTakenAsIr(OutputDirectory directory) {
    InputKind kind = original.setup().input().kind();
    Trial trial = original.trial();
    boolean isSlow = !trial.timedOut() && trial.run().time().compareTo(SLOW) > 0;
    return kind.binaryForm().isEmpty()
        && original.host().toolOf(trial.command().readingStage()).compilesSource()
        && (kind.isReducedAfterItsIr()
            || directory.journal().measurements("").fix("slow", isSlow ? 1 : 0) > 0);
  }

  private void followFrom(Reproduction last, OutputDirectory directory)
      throws InterruptedException {
    statistics.phase("looking for the failing stage or pass");
    for (Handover handover : handovers) {
      Optional<Handover.Next> next = handover.after(last, statistics);
      if (next.isPresent()) {
        follow(next.get(), last, directory);
        return;
      }
    }
  }

  private void follow(Handover.Next next, Reproduction last, OutputDirectory directory)
      throws InterruptedException {
    statistics.note(next.reason() + ", so that is reduced too");
    int whole = steps.size();
    Reproduction result;
    try {
      TestSetup setup = last.setup().next(next.input(), next.command());
      Reproduction start = new Reproducer(setup).reproduce(statistics);
      result = reduce(addStep(start, next.pass(), directory));
    } catch (UserError error) {
      steps.subList(whole, steps.size()).clear();
      statistics.warning(next.reason() + ", but that was not reduced: " + error.getMessage());
      return;
    }
    followFrom(result, directory);
  }

  private EngineRunner addStep(Reproduction start, String pass, OutputDirectory directory) {
    TestSetup setup = start.setup();
    // The report has the versions, which come in meanwhile.
    setup
        .tools(start.command().stages().stream())
        .map(Path::normalize)
        .forEach(setup.host().builds()::askVersion);

    ResultNames names =
        ResultNames.after(
            steps.stream().map(step -> step.checkpoint().names()).toList(), setup.input());
    Failure measured = start.failure().measuredIn(directory.journal().measurements(names.key()));
    Checkpoint checkpoint =
        new Checkpoint(directory.results(), names, pass, start.with(measured), inputSizes);
    steps.add(
        new EngineRunner(
            directory.journal(), settings.jobs(), statistics, checkpoint, SourceBudget.NONE));
    return steps.get(steps.size() - 1);
  }

  private Reproduction reduce(EngineRunner step) throws InterruptedException {
    Reproduction given = step.checkpoint().start();
    boolean isDoubtful = given.isOnTrust() && !step.acceptsAnyCandidate(given);
    Reproduction start = isDoubtful ? RepresentationChoice.withoutTrust(given, statistics) : given;
    boolean isFirst = step.checkpoint().equals(steps.get(0).checkpoint());
    return new ReductionLoop(
            step, start, settings.keepCommand() || step.budget() != SourceBudget.NONE)
        .run(result -> explainer.againstDrift(start, result, isFirst));
  }
}
