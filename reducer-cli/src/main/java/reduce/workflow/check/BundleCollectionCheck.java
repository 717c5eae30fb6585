package reduce.workflow.check;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.workflow.files.FileErrors;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.SurveyFile;

/** Checks many bundles side by side. One that cannot be run stops nothing. */
public record BundleCollectionCheck(Host host, InputKinds kinds, FailureSpec asked) {
  /**
   * What has become of one bug.
   *
   * @param failure its signature in a line; empty if its bundle cannot be read
   * @param remark why it is neither the same nor fixed
   * @param error why it could not be run
   */
  public record Answer(
      String bundle,
      BundleCheck.Status status,
      String failure,
      String remark,
      List<BundleCheck.Finding> findings,
      @JsonIgnore Optional<UserError> error) {}

  /** A bundle, or a bug of a triage that has none. */
  private record Target(Path bundle, Optional<Index.Bug> lacking) {}

  /** Whether a path stands for any number of bugs: it is a triage, or a directory of bundles. */
  public static boolean isCollection(Path path) throws IOException {
    return Files.isDirectory(path)
        && !Bundles.isOne(path)
        && (Index.isIn(path) || !Bundles.in(path).isEmpty());
  }

  /** An answer for each bug in some bundles, triages and directories of bundles. */
  public List<Answer> of(List<Path> given) throws IOException, InterruptedException {
    List<Target> targets = new ArrayList<>();
    for (Path path : given) {
      targets.addAll(targetsIn(path));
    }
    return host.pool().map(targets.stream().distinct().toList(), this::answer);
  }

  private List<Target> targetsIn(Path given) throws IOException {
    Path path = host.directory().resolve(given);
    if (Bundles.isOne(path)) {
      return List.of(new Target(given, Optional.empty()));
    }
    if (!isCollection(path)) {
      throw UserError.badInput(
          Files.exists(path)
              ? given
                  + " is no bundle, repro.zip or triage; a command goes after --, and many inputs go to reduce triage"
              : "cannot read " + given + ": no such file or directory");
    }
    if (Index.isIn(path)) {
      return Index.in(path).openBugs().stream()
          .map(
              bug ->
                  new Target(
                      given.resolve(bug.bundle()),
                      Optional.of(bug).filter(any -> bug.isPending() || bug.bundle().isEmpty())))
          .toList();
    }
    if (Files.exists(path.resolve(SurveyFile.NAME))) {
      throw UserError.badInput(
          given + " has no " + Index.FILE + ", so that triage did not end; run it again");
    }
    return Bundles.in(path).stream()
        .map(bundle -> new Target(given.resolve(FileNames.name(bundle)), Optional.empty()))
        .toList();
  }

  private Answer answer(Target target) throws InterruptedException {
    String name = target.bundle().toString();
    if (target.lacking().isPresent()) {
      String failure = target.lacking().get().heading();
      return untold(name, failure, "it has no bundle to run", Optional.empty());
    }
    String failure = "";
    UserError error;
    try {
      BundleCheck check =
          new BundleCheck(host, kinds, Bundles.open(host, kinds, target.bundle()), asked);
      failure = check.title();
      List<BundleCheck.Finding> findings = check.findings();
      BundleCheck.Status status = BundleCheck.statusOf(findings);
      String remark =
          findings.stream()
              .filter(
                  finding -> status == BundleCheck.Status.DIFFERENT && finding.status() == status)
              .map(finding -> finding.file() + ": " + finding.remark())
              .findFirst()
              .orElse("");
      return new Answer(name, status, failure, remark, findings, Optional.empty());
    } catch (UserError refused) {
      error = refused;
    } catch (IOException e) {
      error = UserError.badInput(FileErrors.describe(e));
    }
    return untold(name, failure, error.firstLine(), Optional.of(error));
  }

  private static Answer untold(String name, String failure, String why, Optional<UserError> error) {
    return new Answer(
        name, BundleCheck.Status.DIFFERENT, failure, "it cannot be told: " + why, List.of(), error);
  }
}
