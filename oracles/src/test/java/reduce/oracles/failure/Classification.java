package reduce.oracles.failure;

import static org.assertj.core.api.Assertions.assertThat;

import reduce.engine.Signature;

/** What {@link FailureKinds} says of a failure. */
enum Classification {
  BUG("bug"),
  CRASH("bug crash"),
  LIMIT("bug limit"),
  LIMIT_CRASH("bug limit crash"),
  NEEDS_A_FLAG("limit"),
  UNSUITABLE(""),
  UNSUITABLE_CRASH("crash"),
  REJECTED("rejected");

  private final String answers;

  Classification(String answers) {
    this.answers = answers;
  }

  void assertIsThatOf(Signature signature) {
    String given =
        (FailureKinds.isBug(signature) ? "bug " : "")
            + (FailureKinds.needsOtherFlags(signature, "", false) ? "limit " : "")
            + (FailureKinds.isCrash(signature) ? "crash " : "")
            + (signature.kind().equals(FailureKinds.REJECTION) ? "rejected" : "");
    assertThat(given.strip()).as(signature.describe()).isEqualTo(answers);
  }
}
