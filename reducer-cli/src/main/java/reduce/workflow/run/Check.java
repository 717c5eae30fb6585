package reduce.workflow.run;

import java.util.Optional;
import reduce.command.Command;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.Kinds;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Scratch;

/**
 * One run of the oracle on a file.
 *
 * @param verdict {@link Verdict.SameFailure} if it fails as asked, which with no regex is any
 *     failure
 * @param signature the failure, with its pass and frames; empty if the command succeeds
 * @param output what the command printed, trimmed
 */
public record Check(
    Command command, Verdict verdict, Optional<Signature> signature, String output) {
  /** Runs the request's command, or else looks for one. Several checks may run at a time. */
  public static Check once(Request request) throws InterruptedException {
    try (Scratch scratch = new Scratch()) {
      Harness harness = Harness.of(request, scratch);
      Command given = harness.command();
      Trial trial =
          given == null
              ? Discovery.run(harness).likeliest()
              : harness.tryOriginal(given, harness.judge().limits());
      boolean asAsked = harness.failsAsAsked(trial);
      Verdict verdict =
          asAsked
              ? new Verdict.SameFailure()
              : harness.judge().goal().verdict(trial.command(), trial.run());
      Optional<Signature> signature =
          verdict instanceof Verdict.Passes
              ? Optional.empty()
              : Optional.of(Original.of(trial, harness, new Listener() {}).signature());
      if (harness.criteria().regex() == null
          && signature.filter(found -> found.kind().equals(Kinds.REJECTION)).isPresent()) {
        verdict = new Verdict.Invalid(signature.orElseThrow().describe());
      }
      Command other = harness.passesOn();
      if (asAsked
          && other != null
          && failsAlike(trial, harness.tryOriginal(other, harness.judge().limits()))) {
        verdict = new Verdict.OtherFailure(signature.orElseThrow());
      }
      return new Check(
          trial.command(), verdict, signature, Outputs.trimmed(trial.run().allOutput()));
    }
  }

  private static boolean failsAlike(Trial ours, Trial other) {
    return !ours.run().succeeded()
        && !other.run().succeeded()
        && ours.diagnosis().signature().resembles(other.diagnosis().signature());
  }
}
