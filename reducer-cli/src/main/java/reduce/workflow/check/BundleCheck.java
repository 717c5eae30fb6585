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
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.FailureRate;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.Regex;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.reproducer.CheckResult;
import reduce.workflow.reproducer.Reproducer;
import reduce.workflow.reproducer.ScratchOutputs;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;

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

  /** A newer build may be a slower one, so only a wait far past the reduction's limit is a hang. */
  private static final Duration LEAST_TIME_LIMIT = Duration.ofSeconds(60);

  private final Host host;
  private final InputKinds kinds;
  private final Path bundle;
  private final Report report;
  private final Optional<KeptOriginal> kept;
  private final FailureSpec asked;

  /** Opens a bundle. What {@code asked} holds takes the place of what its report does. */
  public BundleCheck(Host host, InputKinds kinds, Path given, FailureSpec asked)
      throws IOException {
    this.host = host;
    this.kinds = kinds;
    this.bundle = host.directory().resolve(given);
    this.asked = asked;
    if (!Files.exists(bundle.resolve(Report.FILE))) {
      throw UserError.badInput(
          "%s has no %s, so it is no bundle; for a directory of inputs, use reduce triage"
              .formatted(given, Report.FILE));
    }
    this.report = Report.in(bundle);
    this.kept = KeptOriginal.in(bundle);
  }

  /** Runs the results, and the original if the bundle has it. */
  public List<Finding> findings() throws IOException, InterruptedException {
    List<Finding> findings = results();
    if (kept.isPresent()) {
      findings.add(original(kept.get(), new BuildSelection(host, report, kept)));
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

  public Signature signature() {
    return report.main().signature();
  }

  /** What to call the bug. An earlier release stored no title. */
  String title() {
    return report.title().isEmpty() ? signature().describe() : report.title();
  }

  /** Why the asked command's success does not prove that the bug's tool ran. */
  public Optional<String> doubtOnAskedCommand() {
    String tool = signature().tool();
    Command command = asked.commandIn(host.directory()).orElse(null);
    if (command == null) {
      return Optional.empty();
    }
    return command.stages().stream().anyMatch(stage -> host.toolOf(stage).name().equals(tool))
        ? new MissingDependencyCheck(host, report, kept).doubtOn(command, report.main())
        : Optional.of("this command does not run " + tool);
  }

  public boolean resultsStillFail() throws IOException, InterruptedException {
    return results().stream().allMatch(finding -> finding.status() == Status.SAME);
  }

  private List<Finding> results() throws IOException, InterruptedException {
    List<Finding> findings = new ArrayList<>();
    BuildSelection builds = new BuildSelection(host, report, kept);
    Report.Result own = kept.map(original -> original.resultIn(report)).orElse(report.main());
    // Another command is one for the input, and not for what it carried on into.
    for (Report.Result listed : isAsRecorded() ? report.results() : List.of(own)) {
      if (isAsRecorded() && !listed.equals(report.main()) && builds.lackSiblingFor(listed)) {
        continue;
      }
      // What does not run from the bundle's files may still run where it was written.
      boolean staysHome =
          listed.file().equals(own.file()) && !report.confirmed() && kept.isPresent();
      Report.Result result = staysHome ? own : listed;
      String name = new File(result.toolInput()).getName();
      byte[] bytes = Files.readAllBytes(bundle.resolve(result.toolInput()));
      Path files = bundle.resolve(ReducedCase.FILES);
      boolean isUsers = staysHome || (!isAsRecorded() && kept.isPresent());
      Input input =
          new Input(
              name, bytes, kinds.of(name, bytes), isUsers ? Path.of(kept.get().home()) : files);
      Path directory = staysHome ? Path.of(kept.get().directory()) : files;
      Command command = staysHome ? builds.forOriginal(kept.get()) : builds.forResult(result);
      Path launch = FileNames.launchBeside(bundle.resolve(result.file()));
      findings.add(judge(result.toolInput(), input, directory, launched(command, launch), result));
    }
    return findings;
  }

  private Finding original(KeptOriginal original, BuildSelection builds)
      throws InterruptedException {
    try (InputExtractor extractor =
        InputExtractor.of(host, kinds, bundle.resolve(original.file()).toString())) {
      InputEntry entry =
          extractor.everything().stream()
              .filter(found -> found.answersTo(original.entry()))
              .min(Comparator.comparingInt(found -> found.name().length()))
              .orElseThrow(
                  () -> UserError.badInput(extractor.given() + " has lost " + original.entry()));
      Path home = extractor.archiveRoot().isPresent() ? entry.home() : Path.of(original.home());
      Path directory =
          Files.isDirectory(Path.of(original.directory()))
              ? Path.of(original.directory())
              : extractor.archiveRoot().orElse(home);

      return judge(
          "original " + original.entry(),
          entry.read().in(home),
          directory,
          launched(builds.forOriginal(original), bundle.resolve(KeptOriginal.LAUNCH)),
          original.resultIn(report));
    }
  }

  private static Command launched(Command command, Path launch) {
    return DeviceStage.withLaunch(command, Optional.of(launch.toString()));
  }

  /** The user's command or device, in the place of that part of a recorded comparison. */
  private static Command comparingAs(Command recorded, Command given) {
    DeviceStage old = DeviceStage.comparisonIn(recorded).orElse(null);
    if (old == null) {
      return given;
    }
    String device =
        DeviceStage.endOf(given)
            .map(DeviceStage::device)
            .filter(not(DeviceStage.ANY_DEVICE::equals))
            .orElse(old.device());
    Command whole =
        DeviceStage.compilerOf(given).map(own -> DeviceStage.after(own, device)).orElse(recorded);
    return DeviceStage.withLaunch(DeviceStage.withDevice(whole, device), old.launch());
  }

  private Finding judge(
      String file, Input input, Path directory, Command recorded, Report.Result result)
      throws InterruptedException {
    FailureSpec spec =
        specFor(result, recorded)
            .orMatching(Optional.of(result.regex()).filter(not(String::isEmpty)).map(Regex::new));
    TestSetup setup = TestSetup.of(isAsRecorded() ? host.in(directory) : host, input, spec);
    Privacy privacy = Privacy.of(setup.host(), List.of(input.home()));
    Failure known =
        Failure.recorded(result.signature(), spec, privacy::scrub, setup.runner(), setup.limits());
    FailureRate rate = new FailureRate(report.failureRate(), report.emptyInputRate());
    CheckResult run = new Reproducer(setup).checkFor(known, rate);
    if (run.status() != CheckStatus.PASSES) {
      Status status = run.status() == CheckStatus.FAILS ? Status.SAME : Status.DIFFERENT;
      return new Finding(file, run.command(), status, run.remark(), run.signature());
    }
    MissingDependencyCheck dependencies = new MissingDependencyCheck(host, report, kept);
    Command command = setup.givenCommand().orElseThrow();
    Optional<String> doubt =
        isAsRecorded()
            ? dependencies.doubtOn(command, result)
            : dependencies.doubtOnAnother(command, result);
    Status status = doubt.isPresent() ? Status.DIFFERENT : Status.FIXED;
    return new Finding(file, run.command(), status, doubt.orElse(""), Optional.empty());
  }

  private boolean isAsRecorded() {
    return asked.command() == null && asked.test().isEmpty();
  }

  private FailureSpec specFor(Report.Result result, Command recorded) {
    Duration limit = report.timeout().multipliedBy(3);
    boolean isEnough =
        FailureKinds.needsTimeLimit(result.signature()) || limit.compareTo(LEAST_TIME_LIMIT) > 0;
    FailureSpec spec =
        asked.withTimeout(requireNonNullElse(asked.timeout(), isEnough ? limit : LEAST_TIME_LIMIT));
    if (!isAsRecorded()) {
      // The user may name the result or the original, and means each in turn.
      List<String> names =
          List.of(report.input(), result.file(), result.toolInput(), report.main().toolInput());
      UnaryOperator<String> bind =
          word -> names.contains(new File(word).getName()) ? Command.INPUT : word;
      return spec.mapCommands(
          given ->
              ScratchOutputs.of(
                  comparingAs(recorded, given.mapOperands(bind)),
                  host,
                  new File(result.toolInput()).getName()));
    }
    List<String> words = recorded.stages().get(0).words();
    return result.isTested()
        ? spec.withTest(words.subList(0, words.size() - 1))
        : spec.withCommands(
            ScratchOutputs.of(recorded, host, new File(result.toolInput()).getName()), null);
  }
}
