package reduce.workflow.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import reduce.command.Command;
import reduce.command.CommandLanguage;
import reduce.engine.Answer;
import reduce.engine.Cache;
import reduce.engine.Verdict;
import reduce.oracles.judge.Conditions;
import reduce.oracles.judge.Judge;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.tools.LitSteps;

/** Takes one job down, in phases: the command, the input, and the command again. */
final class Descent {
  /** A hang is confirmed under a limit so many times longer, lest a slow run pass for one. */
  private static final int HANG_FACTOR = 4;

  /** The result is run again once for so many verdicts, in case the failure is flaky after all. */
  private static final int VERDICTS_PER_RECHECK = 100;

  /** After so many verdicts with none accepted, the start of the search is itself in doubt. */
  private static final int VERDICTS_ON_TRUST = 10;

  /** On a longer text, the calls that a flag costs take longer than dropping it saves. */
  private static final int LARGEST_FOR_EARLY_ROUND = 128 * 1024;

  private static final CommandLanguage COMMANDS = new CommandLanguage();

  /** The form that was taken on trust does not show the failure. */
  static final class MisplacedTrust extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final Job job;
  private final Folder folder;
  private final Searches searches;
  private final Tally tally;
  private final String suffix;
  private final Best best;
  private final List<Command> withoutNeededFlags = new ArrayList<>();

  private Judge judge;
  private double rate;
  private Command command;

  private int verdicts;

  private volatile Trial shown;

  Descent(Job job, Folder folder, int jobs, Tally tally) {
    this.job = job;
    this.folder = folder;
    this.searches = new Searches(folder.journal(), jobs, tally);
    this.tally = tally;
    this.suffix = job.harness().input().suffix();
    this.command = job.command();
    this.best = new Best(job.form(), folder, suffix);
    this.shown = job.original().trial();
    this.rate = folder.journal().fix(inScope("rate") + suffix, job.original().rate());
    Limits limits = job.judge().limits();
    double millis = folder.journal().fix("timeout" + suffix, (double) limits.time().toMillis());
    this.judge = job.judge().atRate(rate).within(limits.withTime(Duration.ofMillis((long) millis)));
  }

  void run(boolean keepCommand) throws InterruptedException {
    if (!job.isTakenOnTrust() && folder.result(suffix).isEmpty()) {
      best.save();
    }
    if (keepCommand || judge.goal().isScript()) {
      shrinkInput();
    } else if (best.text().length() <= LARGEST_FOR_EARLY_ROUND || !shrinkInputFirst()) {
      shrinkCommand();
      findNeededFlags();
      shrinkInput();
      withoutNeededFlags.clear();
      shrinkCommand();
    }
    best.markReplayOver();
    showResult();
  }

  /**
   * Spares a large input the early round of the command.
   *
   * @return false, with all undone, if the result does without a flag that the original needs
   */
  private boolean shrinkInputFirst() throws InterruptedException {
    shrinkInput();
    shrinkCommand();
    if (command.equals(job.command())
        || !(searches.ask(ofInputs(judge, "quick"), job.form().text()) instanceof Verdict.Passes)) {
      return true;
    }
    command = job.command();
    best.startOver();
    return false;
  }

  private void shrinkCommand() throws InterruptedException {
    Document<Command> start = new Document<>(COMMANDS, command);
    Searches.Scoped quick = ofCommands(judge, "quick");
    Searches.Scoped strict = ofCommands(strictJudge(), "strict");
    Consumer<Answer> observer = answer -> tally.answered(answer, 0, best.size());
    Document<Command> result = searches.shrink(start, quick, observer);
    if (!result.equals(start) && !searches.accepts(strict, result.text())) {
      result = searches.shrinkStrictly(start, quick, strict, observer);
    }
    command = result.value();
  }

  /** A flag without which the original fails in another way only clears the road to the bug. */
  private void findNeededFlags() throws InterruptedException {
    Searches.Scoped quick = ofCommands(judge, "quick");
    for (Command without : COMMANDS.withoutEachFlag(command)) {
      if (searches.ask(quick, without.toString()) instanceof Verdict.Passes) {
        withoutNeededFlags.add(without);
      }
    }
  }

  private void shrinkInput() throws InterruptedException {
    Document<?> start = job.form().document();
    Document<?> result = searches.shrink(start, ofInputs(judge, "quick"), this::observe);
    boolean confirmed = searches.accepts(ofInputs(strictJudge(), "strict"), best.text());
    if (!confirmed) {
      checkTrust();
    }
    if (rate == 1 && provesFlaky(confirmed)) {
      searches.shrink(result, ofInputs(judge, "quick"), this::observe);
      confirmed = searches.accepts(ofInputs(strictJudge(), "strict"), best.text());
    }
    if (!confirmed) {
      best.startOver();
      searches.shrinkStrictly(
          start, ofInputs(judge, "quick"), ofInputs(strictJudge(), "strict"), this::observe);
    }
  }

  /**
   * Two lucky first runs can hide that a failure is flaky. If it is, calls are repeated from now
   * on.
   */
  private boolean provesFlaky(boolean confirmed) throws InterruptedException {
    String name = "late-rate" + suffix;
    Optional<Double> known = folder.journal().fixed(name);
    rate = folder.journal().fix(name, known.isPresent() ? known.get() : rateOfResult(confirmed));
    judge = judge.atRate(rate);
    return rate < 1;
  }

  private double rateOfResult(boolean confirmed) throws InterruptedException {
    int rechecks = confirmed ? Math.min(verdicts / VERDICTS_PER_RECHECK, 5) : 5;
    if (rechecks == 0 || job.original().signature().isHang()) {
      return 1;
    }
    byte[] file = best.encoded(job.form().quick());
    if (judge.rate(command, file, rechecks) == 1) {
      return 1;
    }
    int runs = Original.SAMPLE_RUNS;
    return (judge.rate(command, file, runs) * runs + 1) / (runs + 2);
  }

  private void observe(Answer answer) {
    verdicts++;
    if (verdicts == VERDICTS_ON_TRUST && !answer.accepted()) {
      checkTrust();
    }
    long tokens = best.size().tokens();
    if (answer.accepted()) {
      best.accept(answer);
    } else if (answer.verdict() instanceof Verdict.OtherFailure other) {
      tally.met(new OtherBug(other.signature(), suffix, answer.text(), command));
    }
    tally.answered(answer, tokens - best.size().tokens(), best.size());
  }

  private void checkTrust() {
    try {
      if (job.isTakenOnTrust() && best.size().equals(best.before()) && !job.stillFails()) {
        throw new MisplacedTrust();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** What was learnt of a form taken on trust does not hold for the form that replaces it. */
  private String inScope(String name) {
    return job.isTakenOnTrust() ? "trusted-" + name : name;
  }

  private Searches.Scoped ofInputs(Judge by, String name) {
    Command fixed = command;
    return new Searches.Scoped(
        inScope(name) + by.repeats() + fixed, candidate -> by.judge(fixed, candidate));
  }

  private Searches.Scoped ofCommands(Judge by, String name) {
    String fixed = best.text();
    return new Searches.Scoped(
        name + by.repeats() + Cache.digest(fixed),
        candidate -> by.judge(Command.parse(candidate), fixed));
  }

  /** The judge with the demands that are too dear to make of every candidate. */
  private Judge strictJudge() {
    Judge strict = judge.encodingWith(job.form().exact());
    Original original = job.original();
    if (original.signature().isHang()) {
      strict = strict.within(strict.limits().withTime(timeout().multipliedBy(HANG_FACTOR)));
    }
    if (original.debugger().isPresent()) {
      strict =
          strict.and(
              Conditions.sameFrames(
                  original.debugger().get(), judge.extraFlags(), original.signature()));
    }
    for (Command without : withoutNeededFlags) {
      strict = strict.and(Conditions.needsFlag(judge, without));
    }
    return strict.and(this::remember);
  }

  private Optional<Verdict> remember(Trial trial) {
    shown = trial;
    return Optional.empty();
  }

  /** Gets the output of the final command on the final file, alone and with no flags of ours. */
  private void showResult() throws InterruptedException {
    byte[] file = best.encoded(job.form().exact());
    if (shown.command().equals(command)
        && Arrays.equals(shown.input(), file)
        && judge.extraFlags().apply(command).equals(command)) {
      return;
    }
    if (!(judge.bare().and(this::remember).judge(command, file) instanceof Verdict.SameFailure)) {
      tally.warning(
          "the result did not fail when it was run alone; it may need files from beside the original");
    }
  }

  /** The best so far, which goes into the folder too. */
  Result result() throws InterruptedException {
    best.catchUpWithFolder(tally);
    Optional<byte[]> bitcode = job.material().bitcode(best.text());
    best.save();
    bitcode.ifPresent(bytes -> folder.keep(".bc", bytes));
    boolean readsBitcode = job.form().readsBitcode();
    Run run = shown.run();
    String output = Outputs.trimmed(run.succeeded() ? run.allOutput() : run.output());
    return new Result(
        suffix,
        best.text(),
        bitcode,
        readsBitcode,
        command,
        job.original().signature(),
        output,
        best.before(),
        best.size(),
        LitSteps.of(command, readsBitcode));
  }

  /** Whether a search that is cut short may hold a candidate that the strict judge would refuse. */
  boolean needsConfirming() {
    return job.original().debugger().isPresent()
        || job.original().signature().isHang()
        || !withoutNeededFlags.isEmpty();
  }

  Job job() {
    return job;
  }

  Judge judge() {
    return judge;
  }

  /** The latest run that showed the failure. */
  Trial shown() {
    return shown;
  }

  double rate() {
    return rate;
  }

  Duration timeout() {
    return judge.limits().time();
  }
}
