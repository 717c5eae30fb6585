package reduce.workflow.request;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Cache;
import reduce.engine.Signature;

/**
 * The circumstances under which stored verdicts hold.
 *
 * @param terms describe the input's form, the failure, its conditions and the tools
 * @param signature the failure's, whose description is one of the terms
 * @param fixedPart stands for the part of the test case that the candidates do not change
 * @param repeats how many runs a candidate gets
 * @param isOnTrust whether the input's representation was taken without a run
 * @param isStrict whether the verdicts include the closing check
 */
public record VerdictScope(
    List<String> terms,
    Signature signature,
    String fixedPart,
    int repeats,
    boolean isOnTrust,
    boolean isStrict) {
  /** The same scope for candidates that hold other things still. */
  public VerdictScope about(String subject) {
    return new VerdictScope(terms, signature, Cache.digest(subject), repeats, false, isStrict);
  }

  /** The text that stands for the scope in the journal, given the failure's signature. */
  public String keyWith(Signature described) {
    Stream<String> all =
        terms.stream().map(term -> term.equals(signature.describe()) ? described.describe() : term);
    return Cache.digest(all.collect(joining("\n"))) + fixedPart;
  }
}
