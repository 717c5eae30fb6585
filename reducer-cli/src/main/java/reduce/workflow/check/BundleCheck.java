package reduce.workflow.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Regex;
import reduce.oracles.judge.Symptom;
import reduce.shell.Command;
import reduce.workflow.bundle.PortableCommand;
import reduce.workflow.finding.Examination;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.Subject;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.request.Criteria;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;
import reduce.workflow.stored.Showing;

/** Asks of a bundle whether its bug is still there, under the builds that are at hand now. */
public final class BundleCheck {
  /** What has become of a failure. */
  public enum Status {
    SAME,
    FIXED,
    DIFFERENT
  }

  /**
   * The answer for one file.
   *
   * @param remark how it fails now, if it does
   */
  public record Finding(
      String file,
      String command,
      Status status,
      String remark,
      @JsonIgnore Optional<Signature> signature) {}

  /**
   * A flaky failure gets the tries in which it should show this often, before it counts as gone.
   */
  private static final int SIGHTINGS_EXPECTED = 7;

  /** A newer build may be a slower one, so only a wait far past the reduction's limit is a hang. */
  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(60);

  private final Host host;
  private final InputKinds kinds;
  private final Path bundle;
  private final Report report;
  private final Optional<KeptOriginal> kept;
  private final Criteria asked;

  /** Opens a bundle. What {@code asked} holds takes the place of what its report does. */
  public BundleCheck(Host host, InputKinds kinds, Path folder, Criteria asked) throws IOException {
    this.host = host;
    this.kinds = kinds;
    this.bundle = host.directory().resolve(folder);
    this.asked = asked;
    if (!Files.exists(bundle.resolve(Report.FILE))) {
      throw Refusal.badInput(
          folder
              + " has no "
              + Report.FILE
              + ", so it is no bundle; for a folder of inputs, use reduce triage");
    }
    this.report = Report.in(bundle);
    this.kept = KeptOriginal.in(bundle);
  }

  /** Runs the results, and the original if the bundle has it. */
  public List<Finding> findings() throws IOException, InterruptedException {
    List<Finding> findings = results();
    if (kept.isPresent()) {
      findings.add(original(kept.get(), new BuildsAtHand(host, report, kept)));
    }
    return findings;
  }

  /** The same if one finding is, and fixed only if all are. */
  public static Status statusOf(List<Finding> findings) {
    List<Status> all = findings.stream().map(Finding::status).distinct().toList();
    if (all.contains(Status.SAME)) {
      return Status.SAME;
    }
    return all.equals(List.of(Status.FIXED)) ? Status.FIXED : Status.DIFFERENT;
  }

  /** The failure that the report names. */
  public Signature signature() {
    return report.main().signature();
  }

  /** Why a command's showing no failure does not prove that the tool ran. */
  public Optional<String> doubtOn(Command command) {
    return new Alibi(host, report, kept).doubtOn(command, report.main());
  }

  /** Whether each result fails as its report says. */
  public boolean resultsStillFail() throws IOException, InterruptedException {
    return results().stream().allMatch(finding -> finding.status() == Status.SAME);
  }

  private List<Finding> results() throws IOException, InterruptedException {
    List<Finding> findings = new ArrayList<>();
    BuildsAtHand builds = new BuildsAtHand(host, report, kept);
    // Another command is one for the input, and not for what it carried on into.
    for (Report.Result result : isAsRecorded() ? report.results() : List.of(report.main())) {
      String name = new File(result.toolInput()).getName();
      byte[] bytes = Files.readAllBytes(bundle.resolve(result.toolInput()));
      Input input = new Input(name, bytes, kinds.of(name, bytes), bundle);
      // What does not run from the bundle's files may still run where it was written.
      boolean staysHome = result.equals(report.main()) && !report.confirmed() && kept.isPresent();
      findings.add(
          staysHome
              ? judge(
                  result.toolInput(),
                  input.in(Path.of(kept.get().home())),
                  Path.of(kept.get().directory()),
                  builds.forOriginal(kept.get()),
                  result)
              : judge(
                  result.toolInput(),
                  input,
                  bundle.resolve(PortableCommand.FILES),
                  builds.forResult(result),
                  result));
    }

    return findings;
  }

  private Finding original(KeptOriginal original, BuildsAtHand builds) throws InterruptedException {
    try (Intake intake = Intake.of(host, kinds, bundle.resolve(original.file()).toString())) {
      Entry entry =
          intake.everything().stream()
              .filter(found -> found.answersTo(original.entry()))
              .min(Comparator.comparingInt(found -> found.name().length()))
              .orElseThrow(
                  () -> Refusal.badInput(intake.given() + " has lost " + original.entry()));
      Path home = intake.archiveRoot().isPresent() ? entry.home() : Path.of(original.home());
      Path directory =
          Files.isDirectory(Path.of(original.directory()))
              ? Path.of(original.directory())
              : intake.archiveRoot().orElse(home);

      return judge(
          "original " + original.entry(),
          entry.read().in(home),
          directory,
          builds.forOriginal(original),
          report.main());
    }
  }

  private Finding judge(
      String file, Input input, Path directory, Command recorded, Report.Result result)
      throws InterruptedException {
    Criteria criteria = criteriaFor(result, recorded);
    Subject subject = Subject.of(isAsRecorded() ? host.in(directory) : host, input, criteria);
    Symptom symptom = symptomOf(result, subject);
    long tries =
        report.failureRate() < 1 ? Math.round(SIGHTINGS_EXPECTED / report.failureRate()) : 1;
    List<Examination> runs =
        host.pool()
            .mapUntil(
                Collections.nCopies(Math.toIntExact(tries), subject),
                same -> Examination.of(same, symptom),
                tried -> tried.showing() != Showing.PASSES);
    Examination run = runs.get(runs.size() - 1);
    if (run.showing() != Showing.PASSES) {
      String remark =
          run.showing() == Showing.UNREADABLE
              ? run.remark()
              : run.signature().map(Signature::describe).orElse("");
      return new Finding(
          file,
          run.command(),
          run.showing() == Showing.FAILS ? Status.SAME : Status.DIFFERENT,
          remark,
          run.signature());
    }
    Alibi alibi = new Alibi(host, report, kept);
    Command command = subject.givenCommand().orElseThrow();
    Optional<String> doubt =
        isAsRecorded() ? alibi.doubtOn(command, result) : alibi.doubtOnAnother(command, result);
    return new Finding(
        file,
        run.command(),
        doubt.isPresent() ? Status.DIFFERENT : Status.FIXED,
        doubt.orElse(""),
        Optional.empty());
  }

  private boolean isAsRecorded() {
    return asked.command() == null && asked.test().isEmpty();
  }

  private Criteria criteriaFor(Report.Result result, Command recorded) {
    Duration limit = report.timeout().multipliedBy(3);
    boolean isEnough = result.signature().isHang() || limit.compareTo(LEAST_PATIENCE) > 0;
    Criteria criteria =
        asked.withTimeout(requireNonNullElse(asked.timeout(), isEnough ? limit : LEAST_PATIENCE));
    if (!isAsRecorded()) {
      // The user may name the result or the original, and means each in turn.
      List<String> names = List.of(report.input(), result.file(), result.toolInput());
      return criteria.mapCommands(
          given ->
              given
                  .mapOperands(
                      word -> names.contains(new File(word).getName()) ? Command.INPUT : word)
                  .withBareOutputs());
    }
    List<String> words = recorded.stages().get(0).words();
    return result.isTested()
        ? criteria.withTest(words.subList(0, words.size() - 1))
        : criteria.withCommands(recorded, null);
  }

  private Symptom symptomOf(Report.Result result, Subject subject) {
    Signature stored = result.signature();
    Optional<Regex> regex =
        asked
            .regex()
            .or(() -> Optional.of(result.regex()).filter(not(String::isEmpty)).map(Regex::new));
    if (!subject.criteria().test().isEmpty()) {
      return new Symptom.Script(stored.tool(), regex);
    }
    if (stored.isHang()) {
      return new Symptom.Hang(stored, regex, stored::resembles);
    }
    Privacy privacy = Privacy.of(subject.host(), List.of(subject.input().home()));
    return regex.isPresent()
        ? new Symptom.Match(stored.tool(), regex.get())
        : new Symptom.Crash(
            stored, regex, found -> Diagnosis.continues(stored, privacy.scrub(found)));
  }
}
