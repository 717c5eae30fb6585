package reduce.workflow.finding;

import java.util.Optional;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Kinds;
import reduce.oracles.judge.Debugger;
import reduce.oracles.judge.Symptom;
import reduce.oracles.judge.Trial;
import reduce.shell.Command;
import reduce.workflow.kinds.Subject;
import reduce.workflow.prose.Outputs;
import reduce.workflow.request.Criteria;
import reduce.workflow.stored.Showing;

/**
 * What one run of a file shows. Several may be made at a time.
 *
 * @param remark what happened, in a line
 * @param command with {@code @@}; empty if nothing ran
 * @param signature the failure, with its pass and frames
 * @param output what the command printed, trimmed
 */
public record Examination(
    Showing showing, String remark, String command, Optional<Signature> signature, String output) {
  /** Runs the subject's command, or else looks for one. */
  public static Examination of(Subject subject) throws InterruptedException {
    return withFrames(subject, firstRun(subject));
  }

  /** A run of the subject's command, or else of the likeliest one. */
  public static Trial firstRun(Subject subject) throws InterruptedException {
    Optional<Command> given = subject.givenCommand();
    return given.isPresent() ? subject.run(given.get()) : Discovery.run(subject).likeliest();
  }

  /** Judges a first run, with gdb's frames if the tool prints none. */
  public static Examination withFrames(Subject subject, Trial trial) throws InterruptedException {
    return judged(subject, traced(trial, subject));
  }

  /** Judges a first run without gdb, unless another command's failure must be told from it. */
  public static Examination asPrinted(Subject subject, Trial trial) throws InterruptedException {
    return subject.criteria().passesOn() == null
        ? judged(subject, trial)
        : withFrames(subject, trial);
  }

  private static Examination judged(Subject subject, Trial trial) throws InterruptedException {
    Examination found = of(trial, subject.criteria().symptomIn(trial));
    Command other = subject.criteria().passesOn();
    boolean isShared =
        found.showing == Showing.FAILS
            && other != null
            && PassesOn.shows(subject.run(other), found.signature.orElseThrow());
    return isShared
        ? new Examination(
            Showing.FAILS_OTHERWISE, found.remark, found.command, found.signature, found.output)
        : found;
  }

  /** Runs the subject's command, and looks for a symptom that is known already. */
  public static Examination of(Subject subject, Symptom symptom) throws InterruptedException {
    return of(traced(subject.run(subject.givenCommand().orElseThrow()), subject), symptom);
  }

  /** The examination of an input that could not be run. */
  public static Examination refused(Refusal refusal) {
    String cause = String.valueOf(refusal.getMessage()).lines().findFirst().orElse("");
    return new Examination(Showing.UNREADABLE, cause, "", Optional.empty(), "");
  }

  private static Examination of(Trial trial, Symptom symptom) {
    Verdict verdict = symptom.judge(trial);
    String command = trial.command().toString();
    String output = Outputs.trimmed(trial.run().allOutput(), symptom.signatureIn(trial));
    if (verdict instanceof Verdict.Passes) {
      return new Examination(Showing.PASSES, "passes", command, Optional.empty(), output);
    }
    Signature signature =
        trial.run().succeeded() ? symptom.signature() : trial.diagnosis().signature();
    boolean isRejected = symptom.regex().isEmpty() && signature.kind().equals(Kinds.REJECTION);
    Showing showing =
        isRejected || verdict instanceof Verdict.Invalid
            ? Showing.UNREADABLE
            : verdict instanceof Verdict.SameFailure ? Showing.FAILS : Showing.FAILS_OTHERWISE;
    return new Examination(
        showing, remarkOn(verdict, signature), command, Optional.of(signature), output);
  }

  private static String remarkOn(Verdict verdict, Signature signature) {
    if (verdict instanceof Verdict.Invalid invalid) {
      return invalid.reason();
    }
    return verdict instanceof Verdict.TimedOut ? "runs out of time" : signature.describe();
  }

  private static Trial traced(Trial trial, Subject subject) throws InterruptedException {
    Criteria criteria = subject.criteria();
    Optional<Debugger> debugger =
        criteria.symptomIn(trial) instanceof Symptom.Crash
            ? Debugger.neededFor(trial, subject.bench())
            : Optional.empty();
    return debugger.isPresent() ? debugger.get().traced(trial) : trial;
  }
}
