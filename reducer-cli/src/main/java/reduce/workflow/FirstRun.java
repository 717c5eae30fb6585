package reduce.workflow;

import java.util.Optional;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.Refusal;
import reduce.workflow.run.Check;
import reduce.workflow.run.Request;

/**
 * One run of one of many inputs, where a bad input must stop nothing.
 *
 * @param remark what happened, in a line
 * @param check the run; empty if there could be none
 */
public record FirstRun(Kind kind, String remark, Optional<Check> check) {
  /** Whether an input is worth reducing. */
  public enum Kind {
    FAILS,
    FAILS_OTHERWISE,
    PASSES,
    UNREADABLE
  }

  /** Runs a request once. */
  public static FirstRun of(Request request) throws InterruptedException {
    try {
      return of(Check.once(request));
    } catch (Refusal refusal) {

      return refused(refusal);
    }
  }

  /** What a run means. */
  public static FirstRun of(Check check) {
    Verdict verdict = check.verdict();
    String failure = check.signature().map(Signature::describe).orElse("fails as asked");
    if (verdict instanceof Verdict.SameFailure) {
      return new FirstRun(Kind.FAILS, failure, Optional.of(check));
    } else if (verdict instanceof Verdict.Passes) {
      return new FirstRun(Kind.PASSES, "passes", Optional.of(check));
    } else if (verdict instanceof Verdict.Invalid invalid) {
      return new FirstRun(Kind.UNREADABLE, firstLine(invalid.reason()), Optional.of(check));
    }
    String remark = verdict instanceof Verdict.TimedOut ? "runs out of time" : failure;
    return new FirstRun(Kind.FAILS_OTHERWISE, remark, Optional.of(check));
  }

  /** The run of an input that was refused. */
  public static FirstRun refused(Refusal refusal) {
    return new FirstRun(
        Kind.UNREADABLE, firstLine(String.valueOf(refusal.getMessage())), Optional.empty());
  }

  private static String firstLine(String text) {
    return text.lines().findFirst().orElse("");
  }
}
