package reduce.workflow.reproducer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import reduce.engine.Verdict;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.failure.Headline;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.FailureRate;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.FlakinessCheck;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Run;
import reduce.shell.Command;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.CheckStatus;

/**
 * The only way from what the user gave to a test case and its failure. {@code reduce}, {@code
 * check} and {@code triage} all come through here, so they agree on whether a file fails.
 */
public record Reproducer(TestSetup setup) {
  private static final Duration RETRY_TIME = Duration.ofSeconds(5);
  private static final int MOST_RUNS = 1000;
  static final Listener SILENT = new Listener() {};

  /**
   * Points the user's commands at an input.
   *
   * @throws UserError if a command does not read it, or a program is missing
   */
  public static Reproducer of(InputExtractor extractor, InputEntry entry, FailureSpec spec)
      throws InterruptedException {
    return new Reproducer(new CommandBinder(extractor, entry).setup(spec));
  }

  public CheckResult check() throws InterruptedException {
    Trial trial = runOnce().trial();
    return resultOf(failureIn(trial).withFrames(trial));
  }

  /** The same for one of many inputs, which may be looked into further. */
  public Screening screen() throws InterruptedException {
    FirstRun first = runOnce();
    return new Screening(first.setup(), first.trial(), screen(first.trial()));
  }

  /** What a run shows. gdb is spared where the output names a line of the tool. */
  public CheckResult screen(Trial trial) throws InterruptedException {
    return resultOf(trial.diagnosis().namesItsPlace() ? trial : failureIn(trial).withFrames(trial));
  }

  /** One run of the command, whatever comes of it. */
  public Run run() throws InterruptedException {
    return runOnce().trial().run();
  }

  private FirstRun runOnce() throws InterruptedException {
    return firstRun(this::failsAsAsked, 1, runs -> true, SILENT);
  }

  private CheckResult resultOf(Trial trial) throws InterruptedException {
    Failure failure = failureIn(trial);
    CheckResult result = CheckResult.of(trial, failure, setup.spec());
    return result.status() == CheckStatus.FAILS && PassesOn.showsItToo(setup, failure, trial)
        ? result.as(CheckStatus.FAILS_OTHERWISE)
        : result;
  }

  /** Looks for a failure that is known already, in as many runs as its rate calls for. */
  public CheckResult checkFor(Failure known, FailureRate rate) throws InterruptedException {
    Predicate<Trial> shows = known::isShownIn;
    Predicate<List<Trial>> areEnough =
        runs -> {
          int shown = (int) runs.stream().filter(shows).count();
          Trial last = runs.get(runs.size() - 1);
          boolean failsOtherwise =
              !shows.test(last) && !(known.verdictOn(last) instanceof Verdict.Passes);
          return failsOtherwise || rate.isSettledBy(shown, runs.size() - shown);
        };
    Trial trial = firstRun(shows, MOST_RUNS, areEnough, SILENT).trial();
    return CheckResult.of(known.withFrames(trial), known, setup.spec());
  }

  /**
   * Finds the failure, and makes sure that it can be reduced. Nothing is written.
   *
   * @throws UserError if there is no failure, or its report would be false
   */
  public Reproduction reproduce(Listener listener) throws InterruptedException {
    listener.phase(setup.givenCommand().isPresent() ? "first run" : "looking for a command");
    FirstRun first =
        firstRun(this::failsAsAsked, FlakinessCheck.SAMPLE_RUNS, this::areEnough, listener);
    first.discovery().ifPresent(results -> results.requireOneChoice(listener));
    if (!first.setup().equals(setup) && setup.comparison().isEmpty()) {
      listener.note("the failure needs the file's own line ends or odd bytes, so they stay");
    }
    listener.phase("checking the failure");
    LoadedInput loaded = setup.input().kind().open(first.setup(), first.trial().command());
    TestSetup used = first.setup();
    Preconditions.requireFailure(first);
    Failure failure = failureToReduce(used, first.trial());
    RepresentationChoice choice = RepresentationChoice.of(used, loaded, first.trial(), listener);
    Preconditions.requireReadableInput(failure, first.trial(), used);
    Reproduction start = choice.firstThatFails(failure, first.misses(), true);
    Trial trial = start.trial();
    Preconditions.warnIfVague(start.failure(), trial, used, listener);
    start = start.with(Preconditions.requireInputToMatter(start));
    start = start.failure().isWrongResult() ? start.with(new FaultyStage(start).held()) : start;
    listener.found(
        trial.command(),
        Headline.of(start.signature(), Evidence.of(start.failure(), trial).output()));
    Preconditions.warnIfInputIsAtFault(start.signature(), listener);
    List<Condition> conditions = new ArrayList<>(loaded.soundness(trial, listener));
    PassesOn.conditionFor(start, listener).ifPresent(conditions::add);
    return start.with(start.failure().demanding(conditions));
  }

  static Failure failureToReduce(TestSetup used, Trial first) throws InterruptedException {
    return Failure.asked(used.spec(), first, used.runner(), used.limitsAfter(first))
        .tracedFrom(first);
  }

  private Failure failureIn(Trial trial) {
    return Failure.asked(setup.spec(), trial, setup.runner(), setup.limits());
  }

  /** An ordinary error counts only under a command of the user's own. */
  private boolean failsAsAsked(Trial trial) {
    return setup.spec().findsBugIn(trial)
        || (setup.givenCommand().isPresent()
            && setup.spec().isMetBy(trial)
            && !FailureKinds.meansUnreadableInput(trial.signature()));
  }

  /** A failure may be flaky, so a command that does not show it gets some more runs. */
  private boolean areEnough(List<Trial> runs) {
    Trial last = runs.get(runs.size() - 1);
    Duration spent =
        runs.stream().map(trial -> trial.run().time()).reduce(Duration.ZERO, Duration::plus);
    return setup.spec().isMetBy(last)
        || (setup.comparison().isPresent() && (runs.size() > 1 || !last.run().succeeded()))
        || (runs.size() > 2 && spent.compareTo(RETRY_TIME) > 0)
        || last.run().termination() != Run.Termination.EXITED;
  }

  /** Runs the cleaned input, and then the file as it was saved if only that may fail. */
  private FirstRun firstRun(
      Predicate<Trial> isWanted, int tries, Predicate<List<Trial>> areEnough, Listener listener)
      throws InterruptedException {
    Optional<Command> comparison = setup.comparison();
    if (comparison.isPresent()) {
      return FirstRun.of(
          LaunchChoice.of(setup, comparison.get(), listener), tries, areEnough, listener);
    }
    FirstRun clean = FirstRun.of(setup, tries, areEnough, listener);
    Optional<Path> asSaved = setup.input().asSaved();
    if (asSaved.isEmpty() || isWanted.test(clean.trial())) {
      return clean;
    }
    try {
      FirstRun raw =
          FirstRun.of(
              setup.withInput(Files.readAllBytes(asSaved.get())), tries, areEnough, listener);
      return isWanted.test(raw.trial()) ? raw : clean;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
