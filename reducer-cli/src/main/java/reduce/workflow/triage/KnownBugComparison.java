package reduce.workflow.triage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.BugIdentity;
import reduce.workflow.Workflow;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.files.FileErrors;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile.InputRun;

/**
 * Sets a survey's failures beside the known bugs. In doubt a failure is new, and a bug has not
 * gone.
 *
 * <p>Two bugs may fail in the same words a few lines apart, so a resemblance is not enough. A known
 * bug's bundle is run to see where it fails under this build.
 */
final class KnownBugComparison {
  private final Workflow workflow;
  private final TriageRequest request;
  private final Privacy privacy;
  private final List<InputRun> inputRuns;
  private final List<Group> groups;
  private final List<KnownBugState> states = new ArrayList<>();

  /** The failures that no known bug accounts for. */
  private final Set<InputRun> unclaimed;

  /**
   * What has become of a known bug.
   *
   * @param inputRuns the inputs that show it
   * @param recheck what its bundle does now, if that was asked
   */
  record KnownBugState(KnownBug bug, List<InputRun> inputRuns, Recheck recheck) {
    /** The bug's signatures under this build, as far as they are known. */
    List<Signature> signatures() {
      return DuplicateBugs.latest(recheck.signatures(), bug.listed().signatures());
    }

    /** The same once a directory is moved, which may be the bug's bundle. */
    KnownBugState following(Path from, Path to) throws IOException {
      boolean isOwn =
          bug.bundle().filter(Files::exists).isPresent()
              && Files.isSameFile(bug.bundle().get(), from);
      return isOwn
          ? new KnownBugState(new KnownBug(bug.listed(), Optional.of(to)), inputRuns, recheck)
          : this;
    }
  }

  /**
   * A run of a known bug's bundle.
   *
   * @param signatures how it fails now
   * @param remark why it does not count as fixed
   */
  record Recheck(BundleCheck.Status status, List<Signature> signatures, String remark) {
    static Recheck inDoubt(String remark) {
      return new Recheck(BundleCheck.Status.DIFFERENT, List.of(), remark);
    }
  }

  private KnownBugComparison(Workflow workflow, TriageRequest request, List<InputRun> inputRuns) {
    this.workflow = workflow;
    this.request = request;
    this.privacy = Privacy.of(workflow.host(), List.of());
    this.inputRuns = inputRuns;
    this.groups = Group.of(inputRuns.stream().flatMap(InputRun::withParts).toList(), "");
    this.unclaimed =
        new LinkedHashSet<>(groups.stream().flatMap(group -> group.members().stream()).toList());
  }

  /** Compares, and runs the bundles of those known bugs about which there is doubt. */
  static KnownBugComparison of(
      Workflow workflow, TriageRequest request, List<InputRun> inputRuns, List<KnownBug> known)
      throws InterruptedException {
    KnownBugComparison comparison = new KnownBugComparison(workflow, request, inputRuns);
    Pool.Work<KnownBug, KnownBugState> recheck =
        bug -> new KnownBugState(bug, new ArrayList<>(), comparison.recheckIfUnclear(bug));
    workflow.host().pool().map(known, recheck).forEach(comparison::claimWhatMatches);
    comparison.states.forEach(comparison::claimWhatResembles);
    return comparison;
  }

  List<KnownBugState> states() {
    return states;
  }

  /** The failures that are new, as far as can be told before they are reduced. */
  List<InputRun> unknown() {
    return List.copyOf(unclaimed);
  }

  private Signature signatureOf(Group group) {
    return privacy.scrub(group.leader().signature());
  }

  private List<Group> resembling(KnownBug bug) {
    return groups.stream().filter(group -> bug.resembles(signatureOf(group))).toList();
  }

  /** Of a failure that says too little, only the inputs that have shown it before. */
  private List<InputRun> showing(KnownBug bug, List<Signature> signatures, Group group) {
    Signature failure = signatureOf(group);
    if (FailureKinds.isVague(failure)) {
      Set<String> met = Set.copyOf(bug.resembles(failure) ? bug.listed().sha256() : List.of());
      return group.members().stream().filter(member -> met.contains(member.sha256())).toList();
    }
    return signatures.stream().anyMatch(known -> BugIdentity.SAME_BUILD.isSame(failure, known))
        ? group.members()
        : List.of();
  }

  /** There is no doubt if the same inputs still show the bug, and no other failure is like it. */
  private Recheck recheckIfUnclear(KnownBug bug) throws InterruptedException {
    List<Group> alike = resembling(bug);
    boolean isClear =
        !alike.isEmpty()
            && alike.stream()
                .allMatch(group -> bug.hadOneOf(showing(bug, bug.listed().signatures(), group)));
    return isClear ? new Recheck(BundleCheck.Status.SAME, List.of(), "") : recheck(bug);
  }

  private void claimWhatMatches(KnownBugState state) {
    KnownBug bug = state.bug();
    List<Signature> signatures = state.signatures();
    List<InputRun> matching =
        groups.stream().flatMap(group -> showing(bug, signatures, group).stream()).toList();
    claim(state, matching);
    // Otherwise it is a second bundle of a bug that is listed already.
    if (matching.isEmpty() || !state.inputRuns().isEmpty()) {
      states.add(state);
    }
  }

  /** With no bundle to go by, moved lines are taken on trust where nothing else could be meant. */
  private void claimWhatResembles(KnownBugState state) {
    if (!state.inputRuns().isEmpty() || state.recheck().status() != BundleCheck.Status.DIFFERENT) {
      return;
    }
    KnownBug bug = state.bug();
    List<Group> alike =
        resembling(bug).stream()
            .filter(group -> unclaimed.contains(group.leader()))
            .filter(group -> signatureOf(group).tool().equals(bug.listed().signature().tool()))
            .filter(group -> !FailureKinds.isVagueAcrossBuilds(signatureOf(group)))
            .toList();
    List<Group> meant =
        alike.size() == 1
            ? alike
            : alike.stream().filter(group -> bug.hadOneOf(group.members())).toList();
    if (meant.size() == 1) {
      claim(state, meant.get(0).members());
    }
  }

  private void claim(KnownBugState state, List<InputRun> shown) {
    for (InputRun inputRun : shown) {
      if (unclaimed.remove(inputRun)) {
        state.inputRuns().add(inputRun);
      }
    }
  }

  private Recheck recheck(KnownBug bug) throws InterruptedException {
    if (bug.bundle().isEmpty()) {
      return Recheck.inDoubt("it has no bundle to run");
    }
    try {
      BundleCheck check =
          new BundleCheck(workflow.host(), workflow.kinds(), bug.bundle().get(), request.spec());
      List<BundleCheck.Finding> findings = check.findings();
      List<Signature> now =
          findings.stream()
              .flatMap(finding -> finding.signature().stream())
              .map(privacy::scrub)
              .filter(bug::resembles)
              .toList();
      // The original may get further than it did, to another bug that is worded alike.
      boolean resultPasses = findings.get(0).status() == BundleCheck.Status.FIXED;
      if (!now.isEmpty() || BundleCheck.statusOf(findings) == BundleCheck.Status.SAME) {
        return new Recheck(
            BundleCheck.Status.SAME, resultPasses ? List.of() : now, "its bundle still fails");
      }
      // A doubt goes to the CI server, so it has signatures and not the tool's real words.
      // The last is the original. A result may be too small for the stages after its bug.
      BundleCheck.Finding last = findings.get(findings.size() - 1);
      Optional<String> doubt =
          last.status() == BundleCheck.Status.FIXED
              ? check.doubtOnAskedCommand().or(() -> doubtOnTheInputs(bug))
              : Optional.of(
                  last.file()
                      + ": "
                      + last.signature().map(Signature::describe).orElse(last.remark()));
      return doubt
          .map(Recheck::inDoubt)
          .orElse(new Recheck(BundleCheck.Status.FIXED, List.of(), ""));
    } catch (UserError error) {
      return Recheck.inDoubt(error.firstLine());
    } catch (IOException e) {
      return Recheck.inDoubt(FileErrors.describe(e));
    }
  }

  private Optional<String> doubtOnTheInputs(KnownBug bug) {
    Set<String> inputs = Set.copyOf(bug.listed().inputs());
    return inputRuns.stream()
        .filter(run -> run.kind() != CheckStatus.PASSES && inputs.contains(run.name()))
        .findFirst()
        .map(run -> run.name() + ": " + run.maskedRemark());
  }
}
