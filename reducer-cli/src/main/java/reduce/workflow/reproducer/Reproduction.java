package reduce.workflow.reproducer;

import java.util.Optional;
import reduce.engine.Signature;
import reduce.oracles.Encoder;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.FlakinessCheck;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;

/**
 * A test case and its failure, with a run that shows the one to have the other.
 *
 * @param loaded the input as its language has read it
 * @param representation how the input is held while it shrinks
 * @param document the input in that representation, as far as it has shrunk
 * @param trial the run, which has the test case
 */
public record Reproduction(
    TestSetup setup,
    LoadedInput loaded,
    Representation representation,
    Document<?> document,
    Failure failure,
    Trial trial) {
  public Host host() {
    return setup.host();
  }

  public Command command() {
    return trial.command();
  }

  public Signature signature() {
    return failure.signatureIn(trial);
  }

  /** The test case with another text as its input, if that is well formed. */
  public Optional<TestCase> testCaseOf(String text, Encoder encoder) throws InterruptedException {
    try {
      return Optional.of(trial.testCase().withInput(encoder.encode(text)));
    } catch (Encoder.Malformed malformed) {
      return Optional.empty();
    }
  }

  /** Whether another text has the failure, whatever the further conditions say. */
  public boolean isShownBy(String text) throws InterruptedException {
    Optional<TestCase> testCase = testCaseOf(text, representation.quick());
    return testCase.isPresent() && failure.isShownByCandidate(testCase.get());
  }

  /** The same for a text that has had the failure, of which one miss may be chance. */
  public boolean isStillShownBy(String text) throws InterruptedException {
    Optional<TestCase> testCase = testCaseOf(text, representation.quick());
    return testCase.isPresent()
        && (failure.isShownBy(testCase.get())
            || flakiness().afterMiss(failure, testCase.get()).isPresent());
  }

  /** What measures how often the failure shows on this input, and on an empty one. */
  public FlakinessCheck flakiness() throws InterruptedException {
    return new FlakinessCheck(trial.testCase(), testCaseOf("", representation.quick()));
  }

  /** Whether a run of the whole input is so slow that an accepted candidate stands in for it. */
  public boolean isOnTrust() {
    return representation.isTrusted() || failure.isSlowToShow();
  }

  /** The same test case, held to other terms. */
  public Reproduction with(Failure other) {
    return new Reproduction(setup, loaded, representation, document, other, trial);
  }

  /** The same failure, shown by another test case. */
  public Reproduction with(Document<?> other, Trial shown) {
    return new Reproduction(setup, loaded, representation, other, failure, shown);
  }
}
