package reduce.workflow.problem;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Cache;
import reduce.engine.Verdict;
import reduce.oracles.Encoder;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Regex;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Fingerprints;

/**
 * A document and a command, and all that is demanded of them while they shrink.
 *
 * @param loaded the input as its kind has read it
 * @param conditions what every candidate must meet besides the symptom
 * @param closingConditions demands that are dear and seldom broken, and so are made of results only
 * @param rate the share of runs that show the symptom
 * @param isStrict whether this is the closer look that a result gets
 */
public record Problem(
    TestSetup setup,
    LoadedInput loaded,
    Representation form,
    Document<?> document,
    Command command,
    Symptom symptom,
    List<Condition> conditions,
    List<Condition> closingConditions,
    Limits limits,
    double rate,
    boolean isStrict) {
  /** Enough to measure a flaky failure's rate roughly, and to find one of one run in three. */
  public static final int SAMPLE_RUNS = 15;

  /** A flaky failure is missed on so small a share of the candidates that have it. */
  private static final double MISSED = 0.03;

  /** A hang is confirmed under a limit so many times longer, lest a slow run pass for one. */
  public static final int HANG_FACTOR = 4;

  /** A verdict, and the last run behind it. */
  public record Judgement(Verdict verdict, Optional<Trial> trial) {
    /** The run, if the candidate was accepted. */
    public Optional<Trial> shown() {
      return trial.filter(any -> verdict instanceof Verdict.SameFailure);
    }
  }

  /**
   * Whether the first accepted candidate is left to prove that the form fails, since a run of that
   * is dear.
   */
  public boolean isOnTrust() {
    return form.isTrusted() || symptom instanceof Symptom.Hang;
  }

  /** Judges a command on a text. */
  public Judgement judge(Command candidate, String text) throws InterruptedException {
    byte[] file;
    try {
      file = (isStrict ? form.exact() : form.quick()).encode(text);
    } catch (Encoder.Malformed malformed) {
      return new Judgement(
          new Verdict.Invalid(String.valueOf(malformed.getMessage())), Optional.empty());
    }
    return judge(candidate, file);
  }

  private Judgement judge(Command candidate, byte[] file) throws InterruptedException {
    for (int attempt = 1; ; attempt++) {
      Trial trial = setup.runner().run(candidate, file, limits);
      Verdict verdict = symptom.judge(trial);
      if (verdict instanceof Verdict.SameFailure) {
        return new Judgement(objection(trial).orElse(verdict), Optional.of(trial));
      }
      if (attempt >= repeats() || verdict instanceof Verdict.TimedOut) {
        return new Judgement(verdict, Optional.of(trial));
      }
    }
  }

  private Optional<Verdict> objection(Trial trial) throws InterruptedException {
    for (Condition condition : demanded()) {
      Optional<Verdict> objection = condition.objector().objection(trial);
      if (objection.isPresent()) {
        return objection;
      }
    }
    return Optional.empty();
  }

  private List<Condition> demanded() {
    return isStrict
        ? Stream.concat(conditions.stream(), closingConditions.stream()).toList()
        : conditions;
  }

  /** The problem with a run that shows its symptom, if it has it now. */
  public Optional<Reduced> confirm() throws InterruptedException {
    return strict().judge(command, document.text()).shown().map(trial -> new Reduced(this, trial));
  }

  /** Whether a command shows the symptom on a text, whatever the further conditions say. */
  public boolean shows(Command candidate, String text) throws InterruptedException {
    return demanding(List.of(), List.of()).judge(candidate, text).shown().isPresent();
  }

  /** Whether a command shows the symptom on a file. */
  public boolean shows(Command candidate, byte[] file) throws InterruptedException {
    return demanding(List.of(), List.of()).judge(candidate, file).shown().isPresent();
  }

  /** The share of some single runs that show the symptom. */
  public double sampleRate(int runs) throws InterruptedException {
    List<Boolean> shown =
        setup
            .host()
            .pool()
            .map(
                Collections.nCopies(runs, atRate(1)), once -> once.shows(command, document.text()));
    return (double) Collections.frequency(shown, true) / runs;
  }

  /** How many runs the symptom gets to show itself. */
  public int repeats() {
    return rate >= 1 ? 1 : Math.max(2, (int) Math.ceil(Math.log(MISSED) / Math.log(1 - rate)));
  }

  /**
   * Covers all that a verdict depends on but the command and the text, which the key of a verdict
   * adds. The cap on memory is left out, since it follows the machine.
   */
  public String fingerprint() {
    Stream<Object> terms =
        Stream.of(
            setup.input().kind().name(),
            setup.runner().workspace().inputName(),
            form.name(),
            isStrict,
            symptom.getClass().getSimpleName(),
            symptom.signature().describe(),
            symptom.regex().map(Regex::toString).orElse(""),
            limits.time(),
            repeats(),
            Fingerprints.ofFiles(setup.programs(command)),
            Fingerprints.ofFiles(setup.needs(command)));
    return Cache.digest(
        Stream.concat(terms.map(String::valueOf), demanded().stream().map(Condition::terms))
            .collect(joining("\n")));
  }

  /** The problem under the closer look: its exact encoder, and its closing conditions. */
  public Problem strict() {
    Limits longer =
        symptom instanceof Symptom.Hang
            ? limits.withTime(limits.time().multipliedBy(HANG_FACTOR))
            : limits;
    return new Problem(
        setup,
        loaded,
        form,
        document,
        command,
        symptom,
        conditions,
        closingConditions,
        longer,
        rate,
        true);
  }

  /** The same demands on another document and command. */
  public Problem about(Document<?> other, Command with) {
    return new Problem(
        setup,
        loaded,
        form,
        other,
        with,
        symptom,
        conditions,
        closingConditions,
        limits,
        rate,
        isStrict);
  }

  /** The same problem with other conditions. */
  public Problem demanding(List<Condition> always, List<Condition> closing) {
    return new Problem(
        setup, loaded, form, document, command, symptom, always, closing, limits, rate, isStrict);
  }

  /** The same problem with a failure that shows at another rate. */
  public Problem atRate(double other) {
    return measured(other, limits.time());
  }

  /** The same problem with another limit of time. */
  public Problem within(Duration timeout) {
    return measured(rate, timeout);
  }

  /** The same problem with other measurements. */
  public Problem measured(double otherRate, Duration timeout) {
    return new Problem(
        setup,
        loaded,
        form,
        document,
        command,
        symptom,
        conditions,
        closingConditions,
        limits.withTime(timeout),
        otherRate,
        isStrict);
  }

  /** The same problem on another bench. */
  public Problem on(TestRunner runner) {
    TestSetup moved = new TestSetup(setup.input(), setup.spec(), runner, setup.limits());
    return new Problem(
        moved,
        loaded,
        form,
        document,
        command,
        symptom,
        conditions,
        closingConditions,
        limits,
        rate,
        isStrict);
  }
}
