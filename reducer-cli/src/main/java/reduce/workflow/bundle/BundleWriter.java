package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Failure;
import reduce.oracles.judge.Regex;
import reduce.oracles.tools.EnablingFlags;
import reduce.shell.Command;
import reduce.workflow.bundle.BundleVerifier.Finding;
import reduce.workflow.chain.Outcome;
import reduce.workflow.explain.Analysis;
import reduce.workflow.explain.Blame;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.handover.StageBoundary;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.privacy.CommandVariables;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.reduction.ResultNames;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.stored.Ending;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.Report;

/** Verifies the results of a reduction, and writes the files of a bug report beside them. */
public final class BundleWriter {
  private final UserEdits edits;
  private final Outcome outcome;
  private final InputKinds kinds;
  private final StepResult first;
  private final TestSetup setup;
  private final Privacy privacy;
  private final LocalNames localNames;
  private final PublishedFiles published = new PublishedFiles();
  private final Set<String> warnings = new LinkedHashSet<>();

  /** A writer for the outcome of a reduction that still holds the directory. */
  public BundleWriter(UserEdits edits, Outcome outcome, InputKinds kinds) {
    this.edits = edits;
    this.outcome = outcome;
    this.kinds = kinds;
    this.first = outcome.steps().get(0);
    this.setup = first.confirmed().setup();
    Stream<Path> tools =
        outcome.steps().stream()
            .flatMap(step -> setup.tools(step.command().stages().stream()))
            .map(FileNames::directoryOf);
    this.privacy =
        Privacy.of(setup.host(), Stream.concat(Stream.of(setup.input().home()), tools).toList());
    this.localNames = new LocalNames(setup.host());
  }

  public Report write(OriginalInput original) throws IOException, InterruptedException {
    RunStatistics statistics = outcome.statistics();
    statistics.warnings().forEach(warning -> warnings.add(privacy.scrub(warning)));
    String input = new File(original.entry().name()).getName();
    if (original.hasChanged()) {
      warnings.add(
          input + " changed during the run; the result is of the file as it was at the start");
    }
    List<Report.Result> results = new ArrayList<>();
    for (StepResult step : outcome.steps()) {
      results.add(publish(step));
    }
    List<Finding> findings = verify();
    boolean confirmed =
        !findings.isEmpty() && failsAsGiven() && findings.stream().allMatch(Finding::isShown);
    Analysis analysis =
        findings.stream().anyMatch(Finding::hasNewRate)
            ? outcome.analysis().ofFlakyFailure()
            : outcome.analysis();
    String passesOn =
        Optional.ofNullable(setup.spec().passesOn())
            .map(other -> aside(setup, other, localNames))
            .orElse("");
    Failure failure = findings.isEmpty() ? first.confirmed().failure() : findings.get(0).failure();
    Report report =
        new Report(
            Report.VERSION,
            input,
            outcome.ending(),
            confirmed,
            statistics.calls(),
            seconds(statistics.elapsed()),
            seconds(failure.limits().time()),
            failure.rate().onInput(),
            failure.rate().onEmptyInput(),
            results,
            analysis.blamedPass().stream()
                .map(pass -> new Report.BlamedPass(pass.pass(), privacy.scrub(pass.change())))
                .toList(),
            analysis.explanation().map(privacy::scrub),
            passesOn,
            ToolVersions.of(
                localNames.buildsWith(setup.hiddenTools(first.command())), setup.host(), privacy),
            statistics.passes(),
            writeOtherBugs(),
            List.copyOf(warnings));
    published.add(
        "ISSUE.md",
        IssuePage.of(
            report,
            Blame.of(first.confirmed(), first.evidence()),
            outcome.steps().stream().map(IssuePage.Source::of).toList()));
    original.keepIn(edits.directory(), outcome, localNames, confirmed);
    PrivateNotes.write(edits.directory(), analysis, original);
    published.writeWith(Json.of(report), edits, statistics);
    return report;
  }

  private Report.Result publish(StepResult step) throws InterruptedException {
    ResultNames names = step.names();
    PortableCommand portable =
        new PortableCommand(step.confirmed().setup(), step.testCase(), localNames, privacy);
    String inputName = step.confirmed().setup().inputName();
    String toolInput =
        portable.needsInputsName() ? PortableCommand.FILES + "/" + inputName : step.toolInput();
    publishFiles(step, toolInput, portable);
    for (String variable : CommandVariables.namesIn(portable.command())) {
      warnings.add(
          "the report's command sets the variable %s; look at its value before you post it"
              .formatted(variable));
    }
    String output =
        step.evidence()
            .output()
            .replaceAll(
                "(?<![\\w.-])" + Pattern.quote(inputName) + "\\b",
                Matcher.quoteReplacement(new File(toolInput).getName()));
    Report.Result result =
        new Report.Result(
            names.text(),
            toolInput,
            portable.command().toString(),
            step.pass(),
            step.confirmed().failure().decidingRegex().map(Regex::toString).orElse(""),
            privacy.scrub(step.evidence().signature()),
            privacy.scrub(output),
            outcome.ending() == Ending.INTERRUPTED ? "" : privacy.scrub(invalidOutputOf(step)),
            step.before(),
            step.after());
    published.add(
        names.script(),
        ReproScript.of(result, portable, step.confirmed().failure().limits().time()));
    if (!result.isTested()) {
      published.add(names.test(), LitTest.of(step, testCommand(step), privacy));
    }
    return result;
  }

  private void publishFiles(StepResult step, String toolInput, PortableCommand portable) {
    Map<String, byte[]> files = step.files();
    files.put(toolInput, requireNonNull(files.get(step.toolInput())));
    portable
        .files()
        .forEach((name, file) -> files.put(PortableCommand.FILES + "/" + name, file.bytes()));
    files.forEach(
        (name, bytes) -> {
          published.add(name, bytes);
          if (privacy.isGivenAwayBy(new String(bytes, UTF_8))) {
            warnings.add(
                name + " names a directory of this machine; look at it before you post it");
          }
        });
  }

  /** A test must pass once the bug is fixed, so it gets back the flags that turn features on. */
  private Command testCommand(StepResult step) throws InterruptedException {
    Command enabled =
        EnablingFlags.restored(step.command(), outcome.original(), setup.host().toolbox());
    boolean stillFails =
        enabled.equals(step.command())
            || (outcome.ending() != Ending.INTERRUPTED
                && step.confirmed().failure().isShownBy(step.testCase().with(enabled)));
    return stillFails ? enabled : step.command();
  }

  /** The instructions that the validator refuses, in what an earlier stage makes of the result. */
  private String invalidOutputOf(StepResult step) throws InterruptedException {
    Evidence evidence = step.evidence();
    if (!FailureKinds.blamesEarlierStage(evidence.signature())) {
      return "";
    }
    Optional<StageBoundary> boundary = StageBoundary.before(evidence.stage(), step.command());
    Optional<byte[]> module =
        boundary.isEmpty()
            ? Optional.empty()
            : boundary.get().cross(step.confirmed().setup(), step.testCase());
    return module
        .flatMap(
            bytes -> kinds.ofBinary(bytes).map(kind -> kind.partAtFault(bytes, evidence.output())))
        .map(ByteText::readable)
        .orElse("");
  }

  /** Nothing is run after Ctrl-C, and so nothing is found. */
  private List<Finding> verify() throws IOException, InterruptedException {
    if (outcome.ending() == Ending.INTERRUPTED) {
      return List.of();
    }
    List<Finding> findings =
        new BundleVerifier(setup.host(), published, localNames)
            .verify(outcome.steps(), outcome.ending() == Ending.FINISHED);
    for (Finding finding : findings) {
      if (!finding.isShown()) {
        warnings.add(
            finding.step().names().script()
                + " did not show the failure; does the command need a file that the bundle lacks?");
      }
    }
    return findings;
  }

  /** A search that has ended has made sure of this, but one that was stopped has not. */
  private boolean failsAsGiven() throws InterruptedException {
    boolean fails =
        outcome.ending() == Ending.FINISHED
            || first.command().equals(outcome.original())
            || first.confirmed().failure().isShownBy(first.testCase().with(outcome.original()));
    if (!fails) {
      warnings.add(
          "the best so far fails only without the flags that were dropped, so it may be another bug");
    }
    return fails;
  }

  private List<Report.OtherBug> writeOtherBugs() throws IOException {
    List<Report.OtherBug> bugs = new ArrayList<>();
    for (RunStatistics.OtherBug bug : outcome.statistics().otherBugs()) {
      Signature signature = privacy.scrub(bug.signature());
      TestSetup met = bug.base().setup();
      String name = (bugs.size() + 1) + "-" + FileNames.slug(signature);
      String file = "other-bugs/" + name + met.input().resultSuffix();
      AtomicFiles.write(edits.directory().resolve(file), ByteText.of(bug.text()));
      bugs.add(
          new Report.OtherBug(
              file, aside(met, bug.base().command(), new LocalNames(setup.host())), signature));
    }
    return bugs;
  }

  /** A command that the report only mentions. It shows no variable that the result does without. */
  private String aside(TestSetup of, Command command, LocalNames known) {
    return new PortableCommand(
            of, of.testCase(CommandVariables.limitedTo(first.command(), command)), known, privacy)
        .command()
        .toString();
  }

  private static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
