package reduce.workflow.bundle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.oracles.failure.StackTrace;
import reduce.oracles.process.TestFile;
import reduce.shell.Command;
import reduce.workflow.chain.Outcome;
import reduce.workflow.chain.TimeLimit;
import reduce.workflow.explain.Analysis;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.reduction.RunStatistics;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Disclosure;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;

/** Writes what a bundle holds for the user alone, and has the rest published. */
public record BundleWriter(UserEdits edits, Outcome outcome, InputKinds kinds) {
  /**
   * Writes into the directory of a reduction that still holds it.
   *
   * @param named what the user calls that directory
   */
  public Bundle write(OriginalInput original, Path named, TimeLimit limit)
      throws IOException, InterruptedException {
    RunStatistics statistics = outcome.statistics();
    String input = new File(original.entry().name()).getName();
    if (original.hasChanged()) {
      statistics.warning(
          input + " changed during the run; the result is of the file as it was at the start");
    }
    if (outcome.cases().isEmpty()) {
      Report report =
          reportOfStoppedRun()
              .withPrivate(input, List.of(), statistics.warnings(), new Disclosure());
      return new Bundle(named, report, outcome.steps(), List.of(), false);
    }
    Publisher publisher = new Publisher(outcome, kinds);
    Report published = limit.publishing(publisher::prepare).orElse(null);
    if (published == null) {
      return new BundleWriter(edits, outcome.unpublished(), kinds).write(original, named, limit);
    }
    original.keepIn(
        edits.directory(),
        outcome,
        searchedResult(published, publisher),
        publisher.localNames(),
        published.confirmed());
    PrivateNotes.write(edits.directory(), outcome.analysis(), original);
    Disclosure disclosure = publisher.write(edits);
    Privacy privacy = publisher.privacy();
    Report report =
        published.withPrivate(
            input,
            writeOtherBugs(privacy),
            statistics.warnings().stream().map(privacy::scrub).toList(),
            disclosure);
    // Last, since a directory that has the report is whole.
    AtomicFiles.write(edits.directory().resolve(Report.FILE), Json.of(report));
    return new Bundle(named, report, outcome.steps(), outcome.analysis().origins(), true);
  }

  private Report reportOfStoppedRun() {
    List<Report.Result> results =
        outcome.steps().stream()
            .map(step -> Reports.resultOf(step, step.toolInput(), step.command(), ""))
            .toList();
    return Reports.of(
        outcome,
        Lead.of(outcome.steps(), StackTrace.NONE, UnaryOperator.identity()),
        results,
        false,
        outcome.searched().confirmed().failure(),
        Analysis.NONE,
        "",
        List.of());
  }

  /** The input's own result as it fits the user's command, which the published one may not. */
  private Report.Result searchedResult(Report published, Publisher publisher) throws IOException {
    StepResult step = outcome.searched();
    TestFile input = step.testCase().input();
    String file = published.main().toolInput();
    if (!step.text().equals(outcome.cases().get(0).step().text())) {
      file = KeptOriginal.DIRECTORY + "/result/" + input.name();
      AtomicFiles.write(edits.directory().resolve(file), input.bytes());
    }
    Command command = publisher.portable(step.confirmed().setup(), step.command());
    return Reports.resultOf(step, file, command, "")
        .map(publisher.privacy()::scrub, publisher.privacy()::scrub);
  }

  private List<Report.OtherBug> writeOtherBugs(Privacy privacy) throws IOException {
    List<Report.OtherBug> bugs = new ArrayList<>();
    for (RunStatistics.OtherBug bug : outcome.statistics().otherBugs()) {
      Signature signature = privacy.scrub(bug.signature());
      TestSetup met = bug.base().setup();
      String name =
          (bug.isInInput() ? "input-" : "search-")
              + (bugs.size() + 1)
              + "-"
              + FileNames.slug(signature);
      String file = "other-bugs/" + name + met.input().resultSuffix();
      AtomicFiles.write(edits.directory().resolve(file), ByteText.of(bug.text()));
      Command command =
          new PortableCommand(
                  met, bug.base().command(), List.of(), new LocalNames(met.host()), privacy)
              .command();
      bugs.add(new Report.OtherBug(file, command.toString(), signature, bug.isInInput()));
    }
    return bugs;
  }
}
