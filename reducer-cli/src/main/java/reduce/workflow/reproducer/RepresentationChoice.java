package reduce.workflow.reproducer;

import java.util.List;
import java.util.Optional;
import reduce.oracles.UserError;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.FlakinessCheck;
import reduce.oracles.judge.Trial;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;

/** Picks the best representation of an input in which it still fails. */
public record RepresentationChoice(
    TestSetup setup,
    LoadedInput loaded,
    List<LoadedInput.Attempt> attempts,
    Trial original,
    Listener listener) {
  static RepresentationChoice of(
      TestSetup setup, LoadedInput loaded, Trial original, Listener listener)
      throws InterruptedException {
    return new RepresentationChoice(
        setup, loaded, loaded.representations(original), original, listener);
  }

  /** Chooses again, with a run of each, when no candidate is accepted in one taken on trust. */
  public static Reproduction withoutTrust(Reproduction start, Listener listener)
      throws InterruptedException {
    start.loaded().refuseIfMalformed();
    return of(start.setup(), start.loaded(), start.trial(), listener)
        .firstThatFails(start.failure(), 0, false);
  }

  /**
   * A miss may be chance, so the failure's rate is measured at the first one.
   *
   * @param isFirstChoice whether no search has begun. Only then may a representation be taken on
   *     trust, or a rare failure give way to a common one
   */
  Reproduction firstThatFails(Failure printed, int misses, boolean isFirstChoice)
      throws InterruptedException {
    FlakinessCheck flakiness = new FlakinessCheck(original.testCase(), Optional.empty());
    boolean isMeasured = misses > 0 || printed.rate().isFlaky();
    Failure failure = misses > 0 ? flakiness.measure(printed, misses) : printed;
    for (LoadedInput.Attempt attempt : attempts) {
      Representation representation = attempt.make().orElse(null);
      if (representation == null) {
        continue;
      }
      String text = representation.document().text();
      Reproduction start =
          new Reproduction(
              setup, loaded, representation, representation.document(), failure, original);
      boolean fails = (isFirstChoice && start.isOnTrust()) || start.isShownBy(text);
      if (!fails && !isMeasured) {
        isMeasured = true;
        failure = flakiness.measure(failure, 0);
        Optional<Trial> commoner =
            isFirstChoice ? flakiness.commonerThan(failure, setup.spec()) : Optional.empty();
        if (commoner.isPresent()) {
          return startOverFrom(commoner.get());
        }
        fails = failure.rate().isFlaky() && start.with(failure).isShownBy(text);
      }
      if (fails) {
        if (!representation.drawback().isEmpty()) {
          listener.warning(representation.drawback());
        }
        return start.with(failure);
      }
    }
    throw UserError.doesNotFail(
        failure.rate().isFlaky()
            ? "the failure showed once, but too seldom after that to be reduced"
            : "the failure is lost when "
                + setup.input().name()
                + " is read and written again. For bitcode, name the directory of the tool's own llvm-as and llvm-dis in --llvm-bin.");
  }

  private Reproduction startOverFrom(Trial commoner) throws InterruptedException {
    listener.note(
        "the command fails in more than one way, and the commonest is reduced. The first run gave "
            + original.answer());
    return of(setup, loaded, commoner, listener)
        .firstThatFails(Reproducer.failureToReduce(setup, commoner), 1, true);
  }
}
