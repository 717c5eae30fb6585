package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.compare.ComparisonFiles;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.failure.StackTrace;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.bundle.BundleVerifier.Finding;
import reduce.workflow.chain.Outcome;
import reduce.workflow.explain.Analysis;
import reduce.workflow.files.FileNames;
import reduce.workflow.handover.StageBoundary;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.reduction.ResultNames;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.stored.Disclosure;
import reduce.workflow.stored.Ending;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.Report;

/**
 * The one writer of the published files. It makes them of reduced test cases alone, runs them as a
 * maintainer would, and searches them for the user's words.
 */
final class Publisher {
  private final Outcome outcome;
  private final InputKinds kinds;
  private final ReducedCase first;
  private final TestSetup setup;
  private final Privacy privacy;
  private final LastSearch search;
  private final LocalNames localNames;
  private final PublishedFiles published = new PublishedFiles();
  private final Set<String> scripts = new LinkedHashSet<>();

  Publisher(Outcome outcome, InputKinds kinds) {
    this.outcome = outcome;
    this.kinds = kinds;
    this.first = outcome.cases().get(0);
    this.setup = first.setup();
    Stream<Path> tools =
        outcome.steps().stream()
            .flatMap(step -> setup.tools(step.command().stages().stream()))
            .map(FileNames::directoryOf);
    this.privacy =
        Privacy.of(setup.host(), Stream.concat(Stream.of(setup.input().home()), tools).toList());
    this.search = new LastSearch(outcome, privacy);
    this.localNames = new LocalNames(setup.host());
  }

  Privacy privacy() {
    return privacy;
  }

  LocalNames localNames() {
    return localNames;
  }

  /** A command that the report only mentions. */
  Command portable(TestSetup of, Command command) {
    return new PortableCommand(of, command, List.of(), localNames, privacy).command();
  }

  /** Makes the files in memory, and gives the report that is among them. */
  Report prepare() throws IOException, InterruptedException {
    List<Report.Result> results = new ArrayList<>();
    for (ReducedCase reduced : outcome.cases()) {
      results.add(add(reduced));
    }
    List<Finding> findings = verify();
    boolean standsAlone = findings.stream().allMatch(Finding::isShown);
    boolean confirmed = failsAsGiven() && standsAlone;
    Lead lead = lead(findings.get(findings.size() - 1).isShown());
    List<IssuePage.Source> sources = new ArrayList<>();
    for (int at = 0; at < findings.size(); at++) {
      ReducedCase reduced = outcome.cases().get(at);
      Optional<String> assembler = reduced.step().faithfulAssembler();
      sources.add(IssuePage.Source.of(reduced, assembler));
      LitTest test = new LitTest(reduced, outcome.original(), assembler);
      if (!findings.get(at).isShown()) {
        // A command that reads files which the bundle lacks may quote them.
        results.set(at, results.get(at).map(signature -> signature, output -> ""));
      } else if (test.canTellWhenFixed()) {
        published.add(test.name(), test.bytes(lead.headline(), privacy));
      } else if (reduced.step().confirmed().failure().isWrongResult()) {
        addFilesOfComparison(reduced.step());
      }
    }
    // The explanation may quote those files too, and proves nothing of a flaky failure.
    Analysis analysis =
        standsAlone && findings.stream().noneMatch(Finding::hasNewRate)
            ? outcome.analysis()
            : Analysis.NONE;
    StepResult step = first.step();
    String passesOn =
        Optional.ofNullable(setup.spec().passesOn())
            .map(
                other ->
                    portable(setup, step.testCase().with(other).renamed().command()).toString())
            .orElse("");
    Report report =
        Reports.of(
            outcome,
            lead,
            results,
            confirmed,
            findings.get(0).failure(),
            analysis.map(search::mask),
            passesOn,
            ToolVersions.of(
                localNames.buildsWith(setup.hiddenTools(step.command())),
                setup.host(),
                search::mask));
    published.add("ISSUE.md", IssuePage.of(report, lead, sources, published.all().keySet()));
    published.add(Report.FILE, Json.of(report));
    return report;
  }

  /** The values, the module and the test come from runs on the very files that are published. */
  private void addFilesOfComparison(StepResult step) throws InterruptedException {
    TestRunner runner = setup.runner().bare();
    Limits limits = step.confirmed().failure().limits();
    List<String> names = ComparisonFiles.of(step.command());
    List<Optional<byte[]>> files =
        setup.host().pool().map(names, name -> runner.salvage(step.testCase(), name, limits));
    for (int at = 0; at < names.size(); at++) {
      String name = names.get(at);
      files
          .get(at)
          .filter(bytes -> !name.contains("/") && !privacy.isGivenAwayBy(new String(bytes, UTF_8)))
          .ifPresent(bytes -> published.add(name, bytes));
    }
  }

  /** A run that was stopped has no time to look up the names and lines of frames. */
  private Lead lead(boolean mayBeQuoted) throws InterruptedException {
    List<StepResult> steps = outcome.cases().stream().map(ReducedCase::step).toList();
    Reproduction last = steps.get(steps.size() - 1).confirmed();
    StackTrace stack =
        outcome.ending() == Ending.FINISHED
            ? last.failure().stackOf(last.trial())
            : StackTrace.in(last.trial().trace());
    Lead lead = Lead.of(steps, stack, search::mask);
    return mayBeQuoted
        ? lead
        : new Lead(lead.headline().withoutWords(), lead.tracker(), lead.stack());
  }

  /** Searches the files, and writes them and their zip. */
  Disclosure write(UserEdits edits) throws IOException {
    published
        .all()
        .forEach(
            (name, bytes) -> {
              if (privacy.isGivenAwayBy(new String(bytes, UTF_8))) {
                outcome
                    .statistics()
                    .warning(
                        name + " names a directory of this machine; look at it before you post it");
              }
            });
    Map<String, byte[]> searched = new LinkedHashMap<>(published.all());
    searched.keySet().removeAll(scripts);
    List<String> words = search.wordsLeftIn(searched, localNames.ownPrograms());
    published.write(edits, setup.host().scratch(), outcome.statistics());
    List<String> unpublished =
        outcome.steps().stream()
            .map(step -> step.names().text())
            .filter(not(published.all()::containsKey))
            .toList();
    return new Disclosure(words, List.copyOf(scripts), unpublished);
  }

  private Report.Result add(ReducedCase reduced) throws InterruptedException {
    StepResult step = reduced.step();
    Command command =
        DeviceStage.withLaunch(
            DeviceStage.withCompilersOptions(step.command()), Optional.of(step.names().launch()));
    PortableCommand portable =
        new PortableCommand(reduced.setup(), command, reduced.scripts(), localNames, privacy);
    step.files().forEach(published::add);
    published.add(reduced.toolInput(), requireNonNull(step.files().get(step.toolInput())));
    reduced
        .files()
        .forEach(file -> published.add(ReducedCase.FILES + "/" + file.name(), file.bytes()));
    portable
        .scripts()
        .forEach(
            (name, script) -> {
              scripts.add(ReducedCase.FILES + "/" + name);
              published.add(ReducedCase.FILES + "/" + name, script.bytes());
            });
    for (String file : reduced.unreduced()) {
      outcome.statistics().warning(file + " could not be reduced, so it is left out of the report");
    }
    Report.Result result =
        Reports.resultOf(step, reduced.toolInput(), portable.command(), invalidOutputOf(step))
            .map(privacy::scrub, search::mask);
    boolean hasFiles = !reduced.files().isEmpty() || !portable.scripts().isEmpty();
    published.add(
        scriptOf(reduced),
        ReproScript.of(result, portable, hasFiles, step.confirmed().failure().limits().time()));
    return result;
  }

  private String scriptOf(ReducedCase reduced) {
    return reduced.equals(first) ? ResultNames.FIRST_SCRIPT : reduced.step().names().script();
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
            : boundary.get().cross(step.confirmed().setup(), step.testCase().renamed());
    return module
        .flatMap(
            bytes -> kinds.ofBinary(bytes).map(kind -> kind.partAtFault(bytes, evidence.output())))
        .map(ByteText::readable)
        .orElse("");
  }

  private List<Finding> verify() throws IOException, InterruptedException {
    Map<String, StepResult> byScript = new LinkedHashMap<>();
    outcome.cases().forEach(reduced -> byScript.put(scriptOf(reduced), reduced.step()));
    List<Finding> findings =
        new BundleVerifier(setup.host(), published, localNames)
            .verify(byScript, outcome.ending() == Ending.FINISHED);
    for (Finding finding : findings) {
      if (!finding.isShown()) {
        outcome
            .statistics()
            .warning(
                finding.script()
                    + " did not show the failure; does the command need a file that the bundle lacks?");
      }
    }
    return findings;
  }

  /** A search that has ended has made sure of this, but one that was stopped has not. */
  private boolean failsAsGiven() throws InterruptedException {
    StepResult searched = outcome.searched();
    boolean fails =
        outcome.ending() == Ending.FINISHED
            || searched.command().equals(outcome.original())
            || searched
                .confirmed()
                .failure()
                .isShownBy(searched.testCase().with(outcome.original()));
    if (!fails) {
      outcome
          .statistics()
          .warning(
              "the best so far fails only without the flags that were dropped, so it may be another bug");
    }
    return fails;
  }
}
