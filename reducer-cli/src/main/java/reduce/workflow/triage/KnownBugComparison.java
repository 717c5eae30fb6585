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
import reduce.oracles.host.Host;
import reduce.workflow.Workflow;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.files.FileErrors;
import reduce.workflow.finding.CheckResult;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile.InputRun;

/**
 * Sets a survey's failures beside the known bugs. In doubt a failure is new, and a bug has not
 * gone.
 *
 * <p>Two bugs may fail in the same words a few lines apart, so a likeness is not enough. A known
 * bug's bundle is run to see where it fails under this build.
 */
final class KnownBugComparison {
  private final Workflow workflow;
  private final TriageRequest request;
  private final Privacy privacy;
  private final List<InputRun> sightings;
  private final List<Group> groups;
  private final List<Standing> standings = new ArrayList<>();

  /** The failures that no known bug accounts for. */
  private final Set<InputRun> unclaimed;

  /**
   * What has become of a known bug.
   *
   * @param sightings the inputs that show it
   * @param recheck what its bundle does now, if that was asked
   */
  record Standing(KnownBug bug, List<InputRun> sightings, Recheck recheck) {
    /** The bug's signatures under this build, as far as they are known. */
    List<Signature> signatures() {
      return DuplicateBugs.latest(recheck.signatures(), bug.listed().signatures());
    }

    /** The same once a directory is moved, which may be the bug's bundle. */
    Standing following(Path from, Path to) throws IOException {
      boolean isOwn =
          bug.bundle().filter(Files::exists).isPresent()
              && Files.isSameFile(bug.bundle().get(), from);
      return isOwn
          ? new Standing(new KnownBug(bug.listed(), Optional.of(to)), sightings, recheck)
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

  KnownBugComparison(
      Workflow workflow, TriageRequest request, List<InputRun> sightings, List<KnownBug> known)
      throws InterruptedException {
    this.workflow = workflow;
    this.request = request;
    this.privacy = Privacy.of(workflow.host(), List.of());
    this.sightings = sightings;
    this.groups = Group.of(sightings, "");
    this.unclaimed =
        new LinkedHashSet<>(groups.stream().flatMap(group -> group.members().stream()).toList());
    workflow
        .host()
        .pool()
        .map(known, bug -> new Standing(bug, new ArrayList<>(), recheckIfUnclear(bug)))
        .forEach(this::claimWhatMatches);
    standings.forEach(this::claimWhatResembles);
  }

  /** The known bugs, each of them once. */
  List<Standing> standings() {
    return standings;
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
    if (DuplicateBugs.isVague(failure)) {
      Set<String> met = Set.copyOf(bug.resembles(failure) ? bug.listed().sha256() : List.of());
      return group.members().stream().filter(member -> met.contains(member.sha256())).toList();
    }
    return signatures.stream().anyMatch(failure::matches) ? group.members() : List.of();
  }

  /**
   * It is clear if the inputs that showed the bug before still do so, and nothing else is alike.
   */
  private Recheck recheckIfUnclear(KnownBug bug) throws InterruptedException {
    List<Group> alike = resembling(bug);
    boolean isClear =
        !alike.isEmpty()
            && alike.stream()
                .allMatch(group -> bug.hadOneOf(showing(bug, bug.listed().signatures(), group)));
    return isClear ? new Recheck(BundleCheck.Status.SAME, List.of(), "") : recheck(bug);
  }

  private void claimWhatMatches(Standing standing) {
    KnownBug bug = standing.bug();
    List<Signature> signatures = standing.signatures();
    List<InputRun> matching =
        groups.stream().flatMap(group -> showing(bug, signatures, group).stream()).toList();
    claim(standing, matching);
    // Otherwise it is a second bundle of a bug that is listed already.
    if (matching.isEmpty() || !standing.sightings().isEmpty()) {
      standings.add(standing);
    }
  }

  /** With no bundle to go by, moved lines are taken on trust where nothing else could be meant. */
  private void claimWhatResembles(Standing standing) {
    if (!standing.sightings().isEmpty()
        || standing.recheck().status() != BundleCheck.Status.DIFFERENT) {
      return;
    }
    KnownBug bug = standing.bug();
    List<Group> alike =
        resembling(bug).stream()
            .filter(group -> unclaimed.contains(group.leader()))
            .filter(group -> signatureOf(group).tool().equals(bug.listed().signature().tool()))
            .filter(group -> !DuplicateBugs.isVagueAcrossBuilds(signatureOf(group)))
            .toList();
    List<Group> meant =
        alike.size() == 1
            ? alike
            : alike.stream().filter(group -> bug.hadOneOf(group.members())).toList();
    if (meant.size() == 1) {
      claim(standing, meant.get(0).members());
    }
  }

  private void claim(Standing standing, List<InputRun> shown) {
    for (InputRun sighting : shown) {
      if (unclaimed.remove(sighting)) {
        standing.sightings().add(sighting);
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
      // The last is the original. A result may be too small for the stages after its bug.
      BundleCheck.Finding last = findings.get(findings.size() - 1);
      Optional<String> doubt =
          last.status() == BundleCheck.Status.FIXED
              ? doubtOnTheTools(bug, check).or(() -> doubtOnTheInputs(bug))
              : Optional.of(last.file() + ": " + last.remark());
      return doubt
          .map(Recheck::inDoubt)
          .orElse(new Recheck(BundleCheck.Status.FIXED, List.of(), ""));
    } catch (UserError error) {
      return Recheck.inDoubt(CheckResult.refused(error).remark());
    } catch (IOException e) {
      return Recheck.inDoubt(FileErrors.describe(e));
    }
  }

  /** A command that never starts the bug's tool passes anything. */
  private Optional<String> doubtOnTheTools(KnownBug bug, BundleCheck check) {
    String tool = bug.listed().signature().tool();
    Host host = workflow.host();
    return request
        .spec()
        .commandIn(host.directory())
        .flatMap(
            command ->
                command.stages().stream()
                        .anyMatch(
                            stage -> host.toolbox().toolOf(stage.program()).name().equals(tool))
                    ? check.doubtOn(command)
                    : Optional.of("this command does not run " + tool));
  }

  private Optional<String> doubtOnTheInputs(KnownBug bug) {
    Set<String> inputs = Set.copyOf(bug.listed().inputs());
    return sightings.stream()
        .filter(run -> run.kind() != CheckStatus.PASSES && inputs.contains(run.name()))
        .findFirst()
        .map(run -> run.name() + ": " + run.remark());
  }
}
