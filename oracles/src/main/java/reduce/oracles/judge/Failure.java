package reduce.oracles.judge;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.failure.StackTrace;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.Symptom.Kind;
import reduce.oracles.process.Forking;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;

/**
 * A failure that test cases are held to. It runs them and judges them, and so owns the repeats of a
 * flaky failure, the time limit of a hang, gdb, and the further conditions. It is immutable.
 */
public final class Failure {
  /** A hang is confirmed under a limit so many times longer, lest a slow run pass for one. */
  private static final int HANG_FACTOR = 4;

  /** Makes one run. */
  @FunctionalInterface
  public interface Attempt {
    Trial run() throws InterruptedException;
  }

  private final TestRunner runner;
  private final Forking forking;
  private final Debugger debugger;

  // Only copy() changes these, before the copy is seen.
  private Symptom symptom;
  private Limits limits;
  private FailureRate rate = FailureRate.STEADY;
  private List<Condition> conditions = List.of();
  private List<Condition> closingConditions = List.of();
  private Optional<HangTimeout> hangTimeout = Optional.empty();

  private Failure(
      TestRunner runner, Symptom symptom, Limits limits, Forking forking, Debugger debugger) {
    this.debugger = debugger;
    this.forking = forking;
    this.runner = runner;
    this.symptom = symptom;
    this.limits = limits;
  }

  /** The failure that the user asks for, as a first run shows it. */
  public static Failure asked(FailureSpec spec, Trial first, TestRunner runner, Limits limits) {
    Symptom symptom = Symptom.asked(spec, first);
    Forking forking = runner.forkingLike(first, limits, symptom::isShownBy);
    return new Failure(runner, symptom, limits, forking, new Debugger(runner));
  }

  /**
   * The failure that a report names, under any build.
   *
   * @param asPublished takes out of a signature what a report leaves out
   */
  public static Failure recorded(
      Signature signature,
      FailureSpec spec,
      UnaryOperator<Signature> asPublished,
      TestRunner runner,
      Limits limits) {
    Kind plain = FailureKinds.isWrongResult(signature) ? Kind.WRONG_RESULT : Kind.CRASH;
    Kind own = spec.regex().isPresent() ? Kind.MATCH : plain;
    Symptom symptom =
        Symptom.of(
            spec.isScript() ? Kind.SCRIPT : signature.isHang() ? Kind.HANG : own,
            signature,
            spec.regex(),
            found -> BugIdentity.OTHER_BUILD.isSame(signature, asPublished.apply(found)));
    return new Failure(runner, symptom, limits, Forking.NEVER, new Debugger(runner));
  }

  /** Judges a candidate, as quickly as a search needs. */
  public Judgement judge(TestCase candidate) throws InterruptedException {
    Judgement judgement = judge(() -> runQuickly(candidate, limitsFor(candidate)), conditions);
    if (judgement.verdict() instanceof Verdict.Passes) {
      hangTimeout.ifPresent(timeout -> timeout.learnFrom(judgement.trial().orElseThrow()));
    }
    return judgement;
  }

  /** Forks share one address layout, on which a flaky failure may depend. */
  private Trial runQuickly(TestCase candidate, Limits allowed) throws InterruptedException {
    return runner.run(candidate, allowed, rate.isFlaky() ? Forking.NEVER : forking);
  }

  /** Judges a result: with the closing conditions too, and with a long wait for a hang. */
  public Judgement confirm(TestCase result) throws InterruptedException {
    Duration wait =
        limitsFor(result).time().multipliedBy(symptom.kind() == Kind.HANG ? HANG_FACTOR : 1);
    Limits longer = limits.withTime(Collections.max(List.of(wait, limits.time())));
    return judge(() -> runner.run(result, longer), concat(conditions, closingConditions));
  }

  /** Whether a test case has the failure, whatever the further conditions say. */
  public boolean isShownBy(TestCase testCase) throws InterruptedException {
    return isShownBy(() -> runner.run(testCase, limits));
  }

  /** The same, as quickly as a search needs. */
  public boolean isShownByCandidate(TestCase candidate) throws InterruptedException {
    return isShownBy(() -> runQuickly(candidate, limits));
  }

  /** The same, for runs that are made in another way. */
  public boolean isShownBy(Attempt attempt) throws InterruptedException {
    return judge(attempt, List.of()).shown().isPresent();
  }

  /** A run that shows the failure with none of the flags that a reduction adds. */
  public Optional<Trial> withoutOurFlags(TestCase result) throws InterruptedException {
    return judge(() -> runner.bare().run(result, limitsFor(result)), List.of()).shown();
  }

  private Judgement judge(Attempt attempt, List<Condition> demanded) throws InterruptedException {
    int shown = 0;
    int missed = 0;
    while (true) {
      Trial trial = attempt.run();
      Verdict verdict = verdictOn(trial);
      if (verdict instanceof Verdict.SameFailure) {
        if (rate.isProvedBy(++shown, missed)) {
          return new Judgement(
              Condition.firstObjection(demanded, trial).orElse(verdict), Optional.of(trial));
        }
      } else if (verdict instanceof Verdict.TimedOut || rate.isRuledOutBy(shown, ++missed)) {
        return new Judgement(verdict, Optional.of(trial));
      }
    }
  }

  /** Why a run's test case does not meet the further conditions, if it does not. */
  public Optional<Verdict> objectionTo(Trial trial) throws InterruptedException {
    return Condition.firstObjection(conditions, trial);
  }

  /** Whether one run shows the failure, whatever the further conditions say. */
  public boolean isShownIn(Trial trial) {
    return symptom.isShownBy(trial);
  }

  /** The verdict on one run, whatever the further conditions say. */
  public Verdict verdictOn(Trial trial) {
    return symptom.verdictOn(trial);
  }

  /** Whether another run fails with the same bug as one that shows this failure. */
  public boolean sameAs(Trial shown, Trial other, BugIdentity identity)
      throws InterruptedException {
    if (other.run().succeeded()) {
      return false;
    }
    Signature ours = signatureIn(shown);
    boolean hidesCallers =
        identity == BugIdentity.OTHER_PROGRAM
            && BugIdentity.functions(other.signature()).size() < BugIdentity.functions(ours).size();
    return identity.isSame(ours, (hidesCallers ? debugger.traced(other) : other).signature());
  }

  /** A run with the frames that gdb shows, if it is a crash that prints too few itself. */
  public Trial withFrames(Trial trial) throws InterruptedException {
    return lacksFrames(trial) ? debugger.traced(trial) : trial;
  }

  /** The same failure with the frames that gdb shows on a first run, and results held to them. */
  public Failure tracedFrom(Trial first) throws InterruptedException {
    Signature known = lacksFrames(first) ? debugger.traced(first).signature() : signature();
    Failure traced = with(new Symptom(symptom.kind(), known, symptom.regex(), symptom.isSame()));
    return known.equals(signature()) ? this : traced.closingWith(List.of(debugger.holding(known)));
  }

  /** The frames of a run for a report, which takes one more run to get their names and lines. */
  public StackTrace stackOf(Trial shown) throws InterruptedException {
    return !shown.run().succeeded() && FailureKinds.hasTellingStack(shown.signature())
        ? debugger.stackOf(shown)
        : StackTrace.NONE;
  }

  private boolean lacksFrames(Trial trial) {
    return symptom.kind() == Kind.CRASH
        && !trial.run().succeeded()
        && trial.diagnosis().lacksFrames();
  }

  /** The failure in a report's words, as far as it is known without a run. */
  public Signature signature() {
    return symptom.signature();
  }

  /** The failure in a report's words, given a run that shows it. */
  public Signature signatureIn(Trial shown) {
    return symptom.kind() == Kind.MATCH && shown.showsBug() ? shown.signature() : signature();
  }

  /** What the output must match, if that alone decides. */
  public Optional<Regex> decidingRegex() {
    return symptom.regex().filter(regex -> symptom.kind() == Kind.MATCH);
  }

  public FailureRate rate() {
    return rate;
  }

  public Limits limits() {
    return limits;
  }

  /** The limits of a call, with the time that it takes to tell a hang on a test case. */
  public Limits limitsFor(TestCase testCase) {
    return limits.withTime(
        hangTimeout.map(timeout -> timeout.of(testCase, limits.time())).orElse(limits.time()));
  }

  /** Whether one successful run proves it gone. A script can reject an input for any reason. */
  public boolean isDecidedByOneRun() {
    return !rate.isFlaky() && symptom.kind() != Kind.SCRIPT;
  }

  /** Whether it is a tool's own failure, with one signature, and shows in every run. */
  public boolean isSteadyCrash() {
    return !rate.isFlaky() && symptom.kind() == Kind.CRASH;
  }

  public boolean isWrongResult() {
    return symptom.kind() == Kind.WRONG_RESULT;
  }

  /** The same wrong result, as the fault of a tool. */
  public Failure blaming(String tool) {
    Signature blamed = new Signature(tool, signature().kind(), signature().detail());
    return with(new Symptom(symptom.kind(), blamed, symptom.regex(), symptom.isSame()));
  }

  /** Whether a crash says so little that another bug could look the same. */
  public boolean isVagueCrash() {
    return symptom.kind() == Kind.CRASH && FailureKinds.isVague(signature());
  }

  /** Whether each run that shows it takes the whole time limit. */
  public boolean isSlowToShow() {
    return symptom.kind() == Kind.HANG;
  }

  /** Whether {@link #confirm} demands more than {@link #judge}. */
  public boolean hasClosingCheck() {
    return !closingConditions.isEmpty() || isSlowToShow();
  }

  /**
   * All of it that a verdict depends on, for the journal's keys. The cap on memory is left out,
   * since it follows the machine.
   *
   * @param tools the fingerprints of the programs and files that the command needs
   */
  public Stream<String> terms(boolean isClosing, List<String> tools) {
    String kind = symptom.kind().name();
    return Stream.of(
            Stream.of(
                kind.charAt(0) + kind.substring(1).toLowerCase(Locale.ROOT),
                signature().describe(),
                symptom.regex().map(Regex::toString).orElse(""),
                limits.time().toString(),
                rate.repeats() + (rate.onEmptyInput() > 0 ? " " + rate : "")),
            tools.stream(),
            conditions.stream().map(Condition::terms),
            closingConditions.stream().filter(any -> isClosing).map(Condition::terms))
        .flatMap(terms -> terms);
  }

  /** The same failure, with more conditions that every candidate must meet. */
  public Failure demanding(List<Condition> more) {
    return copy(failure -> failure.conditions = concat(conditions, more));
  }

  /** The same failure, with more conditions that are too dear for anything but a result. */
  public Failure closingWith(List<Condition> more) {
    return copy(failure -> failure.closingConditions = concat(closingConditions, more));
  }

  /** The same failure as another build would show it. */
  public Failure inOtherBuild() {
    // What only gdb shows, such as a stack overflow, is not in the signature of a plain run.
    Predicate<Signature> isSame =
        symptom.isSame().or(found -> BugIdentity.OTHER_BUILD.isSame(signature(), found));
    return with(new Symptom(symptom.kind(), signature(), symptom.regex(), isSame));
  }

  /** The failure that a tool which quotes the input's names would show once they are replaced. */
  public Optional<Failure> reworded(UnaryOperator<String> replace) {
    Signature old = signature();
    Signature now =
        new Signature(
            old.tool(), old.kind(), replace.apply(old.detail()), old.location(), old.frames());
    Predicate<Signature> isSame = found -> BugIdentity.SAME_BUILD.isSame(now, found);
    return Optional.of(with(new Symptom(symptom.kind(), now, symptom.regex(), isSame)))
        .filter(any -> symptom.kind() == Kind.CRASH && !now.equals(old));
  }

  /** The same failure with the rate and the time limit that were stored first. */
  public Failure measuredIn(Measurements stored) {
    double millis = stored.fix("timeout", (double) limits.time().toMillis());
    return copy(
        failure -> {
          failure.rate = rate.storedIn(stored, "");
          failure.limits = limits.withTime(Duration.ofMillis((long) millis));
          failure.hangTimeout = Optional.of(new HangTimeout(stored)).filter(any -> isSlowToShow());
        });
  }

  /** The same failure, with no time limit cut short by what successful candidates have needed. */
  public Failure withFullTimeLimit() {
    return copy(failure -> failure.hangTimeout = Optional.empty());
  }

  private Failure with(Symptom other) {
    return copy(failure -> failure.symptom = other);
  }

  Failure at(FailureRate other) {
    return copy(failure -> failure.rate = other);
  }

  /** Whether one run of an empty input passes for it, or for the user's regex. */
  boolean isFakedBy(TestCase empty) throws InterruptedException {
    Trial trial = runQuickly(empty, limits);
    boolean byRegex = symptom.kind() == Kind.CRASH && symptom.regex().isPresent();
    Symptom loosest =
        byRegex ? Symptom.of(Kind.MATCH, signature(), symptom.regex(), any -> true) : symptom;
    return loosest.isShownBy(trial) && Condition.firstObjection(closingConditions, trial).isEmpty();
  }

  /** Some runs, side by side. */
  List<Trial> sample(int runs, TestCase testCase) throws InterruptedException {
    return repeat(runs, testCase, again -> runner.run(again, limits));
  }

  /** In how many of some runs, side by side, a test holds. */
  int count(int runs, TestCase testCase, Pool.Work<TestCase, Boolean> test)
      throws InterruptedException {
    return Collections.frequency(repeat(runs, testCase, test), true);
  }

  private <T> List<T> repeat(int runs, TestCase testCase, Pool.Work<TestCase, T> work)
      throws InterruptedException {
    return runner.host().pool().map(Collections.nCopies(runs, testCase), work);
  }

  private static List<Condition> concat(List<Condition> some, List<Condition> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  private Failure copy(Consumer<Failure> change) {
    Failure copy = new Failure(runner, symptom, limits, forking, debugger);
    copy.rate = rate;
    copy.conditions = conditions;
    copy.closingConditions = closingConditions;
    copy.hangTimeout = hangTimeout;
    change.accept(copy);
    return copy;
  }
}
