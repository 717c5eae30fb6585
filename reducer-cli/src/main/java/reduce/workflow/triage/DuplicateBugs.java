package reduce.workflow.triage;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.BugIdentity;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.stored.Index;

/** Tells whether two reduced bugs of a triage are one. */
final class DuplicateBugs {
  private DuplicateBugs() {}

  static boolean isOneBug(Index.Bug one, Index.Bug other) {
    if (one.isPending() || other.isPending()) {
      return false;
    }
    if (one.result().equals(other.result()) && one.command().equals(other.command())) {
      return true;
    }
    // Within one build, a line number tells apart two places that fail in the same words.
    BugIdentity identity =
        programs(one).equals(programs(other)) ? BugIdentity.SAME_BUILD : BugIdentity.OTHER_BUILD;
    return !FailureKinds.isWrongResult(one.signature())
        && identity.isSame(signatureOf(one), signatureOf(other));
  }

  /** Whether a group that looked new has been reduced to a known bug. */
  static boolean isKnownAs(Index.Bug known, Index.Bug bug) {
    if (bug.isPending()) {
      return false;
    }
    if (known.result().equals(bug.result())) {
      return BugIdentity.OTHER_BUILD.isSame(signatureOf(known), signatureOf(bug));
    }
    return !FailureKinds.isVague(bug.signature())
        && latest(known.signatures(), List.of(known.signature())).stream()
            .anyMatch(
                signature ->
                    BugIdentity.SAME_BUILD.isSame(
                        BugIdentity.givenResult(signature, known.result()), signatureOf(bug)));
  }

  /** A bug's signatures now, and those of the earlier ones that none of these replaces. */
  static List<Signature> latest(List<Signature> now, List<Signature> earlier) {
    return Stream.concat(
            now.stream(),
            earlier.stream()
                .filter(
                    then ->
                        now.stream().noneMatch(each -> BugIdentity.OTHER_BUILD.isSame(then, each))))
        .toList();
  }

  private static Signature signatureOf(Index.Bug bug) {
    return BugIdentity.givenResult(bug.signature(), bug.result());
  }

  private static List<String> programs(Index.Bug bug) {
    return Command.parse(bug.command()).stages().stream().map(Stage::program).toList();
  }
}
