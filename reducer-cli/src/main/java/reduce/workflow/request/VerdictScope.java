package reduce.workflow.request;

/**
 * The circumstances under which stored verdicts hold.
 *
 * @param fingerprint covers the failure, its conditions and the tools
 * @param fixedPart stands for the part of the test case that the candidates do not change
 * @param repeats how many runs a candidate gets
 * @param isOnTrust whether the input's representation was taken without a run
 * @param isStrict whether the verdicts include the closing check
 */
public record VerdictScope(
    String fingerprint, String fixedPart, int repeats, boolean isOnTrust, boolean isStrict) {}
