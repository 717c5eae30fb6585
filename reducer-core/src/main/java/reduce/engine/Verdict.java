package reduce.engine;

/** What an oracle says of a candidate. Only {@link SameFailure} lets the search accept it. */
public sealed interface Verdict {
  /** The candidate fails as the original does. */
  record SameFailure() implements Verdict {}

  /** The candidate shows another bug. */
  record OtherFailure(Signature signature) implements Verdict {}

  /** The command succeeds on the candidate. */
  record Passes() implements Verdict {}

  /** The candidate is not well formed. */
  record Invalid(String reason) implements Verdict {}

  /** The command ran out of time, and the failure being reduced is no hang. */
  record TimedOut() implements Verdict {}
}
