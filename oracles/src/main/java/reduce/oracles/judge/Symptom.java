package reduce.oracles.judge;

import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.FailureKinds;
import reduce.shell.Stage;

/** What a run must show to count as the failure. Nothing else decides that. */
public sealed interface Symptom {
  /** The kind of signature that stands for a script's yes. */
  String SCRIPT = "script";

  /** Judges a run. */
  Verdict judge(Trial trial);

  /** The failure in a report's words, as far as it is known without a run. */
  Signature signature();

  /** What the output must match besides. */
  Optional<Regex> regex();

  /** The failure in a report's words, given a run that shows it. */
  default Signature signatureIn(Trial shown) {
    return signature();
  }

  /** The same symptom under another build, where signatures are compared more loosely. */
  default Symptom comparedBy(BiPredicate<Signature, Signature> isSame) {
    return this;
  }

  /** Whether a run shows it. */
  default boolean isShownBy(Trial trial) {
    return judge(trial) instanceof Verdict.SameFailure;
  }

  /**
   * A tool fails with one signature. Frames that only a debugger shows are no part of {@code
   * isSame}.
   */
  record Crash(Signature signature, Optional<Regex> regex, Predicate<Signature> isSame)
      implements Symptom {
    @Override
    public Verdict judge(Trial trial) {
      boolean fails = !trial.run().succeeded() && !trial.timedOut();
      return fails && matches(regex, trial) && isSame.test(trial.diagnosis().signature())
          ? new Verdict.SameFailure()
          : otherwise(trial);
    }

    @Override
    public Symptom comparedBy(BiPredicate<Signature, Signature> test) {
      return new Crash(signature, regex, found -> test.test(signature, found));
    }
  }

  /** A tool outlasts its limit of time. */
  record Hang(Signature signature, Optional<Regex> regex, Predicate<Signature> isSame)
      implements Symptom {
    @Override
    public Verdict judge(Trial trial) {
      return trial.timedOut() && matches(regex, trial) && isSame.test(trial.diagnosis().signature())
          ? new Verdict.SameFailure()
          : otherwise(trial);
    }

    @Override
    public Symptom comparedBy(BiPredicate<Signature, Signature> test) {
      return new Hang(signature, regex, found -> test.test(signature, found));
    }
  }

  /** The output matches, however the command ends. So the failure may change along the way. */
  record Match(String tool, Regex wanted) implements Symptom {
    @Override
    public Verdict judge(Trial trial) {
      return !trial.timedOut() && matches(regex(), trial)
          ? new Verdict.SameFailure()
          : otherwise(trial);
    }

    @Override
    public Optional<Regex> regex() {
      return Optional.of(wanted);
    }

    @Override
    public Signature signature() {
      return new Signature(tool, "output", wanted.toString());
    }

    @Override
    public Signature signatureIn(Trial shown) {
      return shown.run().succeeded() ? signature() : shown.diagnosis().signature();
    }
  }

  /** A test script succeeds, by which it says that the input still fails. */
  record Script(String name, Optional<Regex> regex) implements Symptom {
    @Override
    public Verdict judge(Trial trial) {
      if (trial.timedOut()) {
        return new Verdict.TimedOut();
      }
      return trial.run().succeeded() && matches(regex, trial)
          ? new Verdict.SameFailure()
          : passesIfItRan(trial);
    }

    @Override
    public Signature signature() {
      return new Signature(name, SCRIPT, "exits with status 0");
    }
  }

  private static boolean matches(Optional<Regex> regex, Trial trial) {
    return regex.isEmpty() || regex.get().isFoundIn(trial.run().allOutput());
  }

  /** A shell goes on when a program or a file is missing, and then its status means nothing. */
  private static Verdict passesIfItRan(Trial trial) {
    return trial.whatIsMissing().<Verdict>map(Verdict.Invalid::new).orElse(new Verdict.Passes());
  }

  /** The verdict on a run that does not show the symptom. */
  private static Verdict otherwise(Trial trial) {
    if (trial.timedOut()) {
      return new Verdict.TimedOut();
    }
    if (trial.run().succeeded()) {
      return trial.command().stages().stream().anyMatch(Stage::isShell)
          ? passesIfItRan(trial)
          : new Verdict.Passes();
    }
    Signature found = trial.diagnosis().signature();
    return FailureKinds.isBug(found)
        ? new Verdict.OtherFailure(found)
        : new Verdict.Invalid(found.describe());
  }
}
