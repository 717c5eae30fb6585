package reduce.workflow.reduction;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.engine.Verdict;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.FailureRate;
import reduce.oracles.judge.Judgement;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.kinds.Document;
import reduce.workflow.reproducer.Reproduction;

/**
 * Shrinks each part of a test case in turn, and confirms it. When a closing check objects, the loop
 * tightens what it demands and starts again, which replays from the journal. Each demand is added
 * once, so it ends.
 */
public final class ReductionLoop {
  /** On a longer text, the calls that a flag costs take longer than dropping it saves. */
  private static final int LARGEST_FOR_COMMAND_FIRST = 128 * 1024;

  private static final List<Part> COMMAND_FIRST = List.of(Part.COMMAND, Part.INPUT, Part.COMMAND);
  private static final List<Part> INPUT_FIRST = List.of(Part.INPUT, Part.COMMAND);

  /** Looks at a whole result for signs that it has become another bug. */
  @FunctionalInterface
  public interface DriftCheck {
    /** The conditions that the start meets and the result does not. */
    List<Condition> brokenBy(Reproduction result) throws InterruptedException;
  }

  private final EngineRunner engine;
  private final RunStatistics statistics;
  private final Reproduction start;

  private List<Part> parts;
  private Failure failure;

  /** The parts of which every accepted candidate gets the closing check. */
  private final Set<Part> strict = EnumSet.noneOf(Part.class);

  private List<Condition> neededFlags = List.of();

  /** Where the next round begins. */
  private Reproduction from;

  /** A loop that leaves the command alone if it is told to, or if that is a script. */
  public ReductionLoop(EngineRunner engine, Reproduction start, boolean keepCommand) {
    this.engine = engine;
    this.statistics = engine.statistics();
    this.start = start;
    this.from = start;
    this.failure = start.failure();
    boolean isLarge = start.document().text().length() > LARGEST_FOR_COMMAND_FIRST;
    this.parts =
        keepCommand || start.setup().spec().isScript()
            ? List.of(Part.INPUT)
            : isLarge ? INPUT_FIRST : COMMAND_FIRST;
  }

  public Reproduction run(DriftCheck drift) throws InterruptedException {
    Reproduction result = shrinkUntilConfirmed();
    statistics.phase("trying other builds");
    List<Condition> broken = drift.brokenBy(result);
    if (broken.isEmpty()) {
      return result;
    }
    statistics.note(
        "the result has drifted to another bug, so the search starts again and demands that "
            + broken.stream().map(Condition::terms).collect(joining(", and that ")));
    failure = failure.closingWith(broken);
    strict.addAll(parts);
    from = start;
    return shrinkUntilConfirmed();
  }

  private Reproduction shrinkUntilConfirmed() throws InterruptedException {
    while (true) {
      Optional<Reproduction> result = shrinkEachPart();
      if (result.isPresent()) {
        engine.checkpoint().holdTo(onFlagsOf(result.get()));
        return engine.checkpoint().hold(withoutLaterStages(result.get()));
      }
    }
  }

  /** The stages after the failure never ran, so they have lost even the flags that they need. */
  private Reproduction withoutLaterStages(Reproduction result) {
    Trial trial = result.trial();
    boolean isPiped = result.command().stages().get(trial.run().stage()).piped();
    boolean losesFlags = parts.contains(Part.COMMAND) || engine.budget() != SourceBudget.NONE;
    return losesFlags && !isPiped ? result.with(result.document(), trial.upToFailure()) : result;
  }

  /** The confirmed result; nothing if a demand has been added. */
  private Optional<Reproduction> shrinkEachPart() throws InterruptedException {
    Reproduction current = engine.checkpoint().hold(from.with(failure));
    for (Part part : parts) {
      Optional<Reproduction> next = shrink(part, current);
      if (next.isEmpty()) {
        return next;
      }
      current = engine.checkpoint().hold(next.get());
    }
    if (parts.equals(INPUT_FIRST) && dropsNeededFlag(current.command())) {
      parts = COMMAND_FIRST;
      from = start;
      return Optional.empty();
    }
    return Optional.of(current);
  }

  private Optional<Reproduction> shrink(Part part, Reproduction current)
      throws InterruptedException {
    boolean keepsFlags = part == Part.INPUT && parts.equals(COMMAND_FIRST);
    if (keepsFlags) {
      neededFlags = neededFlags(current);
    }
    Reproduction base =
        keepsFlags ? current.with(failure.closingWith(onFlagsOf(current))) : current;
    int before = statistics.verdicts();
    statistics.phase(part == Part.INPUT ? "reducing the input" : "reducing the command");
    Document<?> smaller = engine.shrink(part, base, strict.contains(part));
    if (part == Part.COMMAND && smaller.text().equals(current.command().toString())) {
      return Optional.of(current);
    }
    statistics.phase("confirming the result");
    Judgement closing = part.judge(base, smaller.text(), true);
    if (part == Part.INPUT && turnsOutFlaky(smaller, closing, statistics.verdicts() - before)) {
      // If an empty input fails too, chance may have accepted candidates.
      from = failure.rate().onEmptyInput() > 0 ? start : current.with(smaller, current.trial());
      return Optional.empty();
    }
    if (closing.shown().isPresent() || (strict.contains(part) && from.equals(start))) {
      Document<?> input = part == Part.INPUT ? smaller : current.document();
      return Optional.of(closing.shown().map(trial -> current.with(input, trial)).orElse(current));
    }
    statistics.note(
        "the result fails a closer check; searching again, with that check on every step");
    failure = failure.withFullTimeLimit();
    strict.add(part);
    from = start;
    return Optional.empty();
  }

  private boolean turnsOutFlaky(Document<?> result, Judgement closing, int verdicts)
      throws InterruptedException {
    boolean hasShown = closing.trial().filter(failure::isShownIn).isPresent();
    Optional<TestCase> testCase = start.testCaseOf(result.text(), start.representation().quick());
    FailureRate assumed = failure.rate();
    if (testCase.isPresent()) {
      TestCase shown = testCase.get().with(engine.checkpoint().confirmed().command());
      failure = engine.recheck("", failure, shown, result, hasShown, verdicts);
    }
    return !failure.rate().equals(assumed);
  }

  private boolean dropsNeededFlag(Command shrunk) throws InterruptedException {
    return !shrunk.equals(start.command())
        && engine.ask(Part.COMMAND, start.with(failure), shrunk.toString())
            instanceof Verdict.Passes;
  }

  /** Holds a result to the command as the user gave it, and to the flags that it needs. */
  private List<Condition> onFlagsOf(Reproduction current) {
    Command given = start.command();
    List<Condition> conditions = new ArrayList<>();
    if (!given.equals(current.command())) {
      conditions.add(
          Condition.that(
              given + " fails so too", trial -> failure.isShownBy(trial.testCase().with(given))));
    }
    conditions.addAll(neededFlags);
    return conditions;
  }

  /**
   * Holds a result to each flag without which the input succeeds. A flag without which it fails in
   * another way only clears the road to the bug.
   */
  private List<Condition> neededFlags(Reproduction current) throws InterruptedException {
    List<Condition> conditions = new ArrayList<>();
    List<Command> shorter = new CommandLanguage().withoutEachFlag(current.command());
    Pool pool = start.host().pool();
    List<Verdict> verdicts =
        pool.map(shorter, without -> engine.ask(Part.COMMAND, current, without.toString()));
    for (int flag = 0; flag < shorter.size(); flag++) {
      Command without = shorter.get(flag);
      if (verdicts.get(flag) instanceof Verdict.Passes) {
        Condition.Test isNeeded = trial -> !failure.isShownBy(trial.testCase().with(without));
        conditions.add(Condition.that(without + " does not fail so", isNeeded));
      }
    }
    return conditions;
  }
}
