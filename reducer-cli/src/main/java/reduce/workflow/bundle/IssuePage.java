package reduce.workflow.bundle;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.anonymise.ReducedFile;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.BinaryForm;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.prose.MarkdownText;
import reduce.workflow.prose.Outputs;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Report;

/** The text of the bug report. Each part is bounded, and the explanation gets the rest. */
final class IssuePage {
  /** GitHub takes no more. */
  private static final int LONGEST_PAGE = 65_536;

  private static final int LONGEST_SOURCE = 16_000;
  private static final int LONGEST_COMMAND = 6_000;
  private static final int LONGEST_OUTPUT = 5_000;
  private static final int LONGEST_ASIDE = 1_500;
  private static final int LONGEST_TITLE = 120;
  private static final int LONGEST_VERSION = 200;
  private static final int MOST_OTHER_FILES = 2;

  /**
   * A result's text, with what its language says of it.
   *
   * @param making how the tool's input is made of the text; empty if it is the text
   * @param launch that of a kernel whose result is wrong; or empty
   * @param others the other files of its test case
   */
  record Source(
      String text,
      String language,
      String label,
      String making,
      String launch,
      List<ReducedFile> others) {
    static Source of(ReducedCase reduced, Optional<String> assembler) {
      StepResult step = reduced.step();
      InputKind kind = step.kind();
      String noun = kind.binaryForm().map(BinaryForm::noun).orElse("");
      String making =
          assembler
              .map(line -> ", on the " + noun + " that `" + line + "` makes of it")
              .orElse(
                  step.confirmed().representation().isBinary()
                      ? ", on the " + noun + " in `repro.zip`"
                      : "");
      return new Source(
          ByteText.readable(step.code()),
          kind.isParsed() ? kind.names().title() : "the source",
          kind.markdownLabel(step.names().suffix()),
          making,
          step.launch().orElse(""),
          reduced.files());
    }
  }

  private final List<String> paragraphs = new ArrayList<>();

  /** The bounds are for two results, and more share them. */
  private final int crowding;

  private IssuePage(int results) {
    this.crowding = (results + 1) / 2;
  }

  /** The page, given the names of the other files that are published. */
  static String of(Report report, Lead lead, List<Source> sources, Set<String> files) {
    String whole = of(report, lead, sources, files, new ExplanationText(report.explanation()));
    return whole.length() < LONGEST_PAGE
        ? whole
        : of(report, lead, sources, files, new ExplanationText(new Explanation()));
  }

  private static String of(
      Report report,
      Lead lead,
      List<Source> sources,
      Set<String> files,
      ExplanationText explanation) {
    IssuePage page = new IssuePage(sources.size());
    page.heading(lead);
    if (!report.finished()) {
      page.add(
          "This reduction is unfinished: it was stopped before its end, so the test case may shrink further.");
    }
    for (int step = sources.size() - 1; step >= 0; step--) {
      page.step(report.results(), sources, step, lead);
      String file = report.results().get(step).file();
      report.makers().stream().filter(maker -> maker.file().equals(file)).forEach(page::blamedPass);
      explanation.variationsOf(file).forEach(page::add);
    }
    page.caveats(report);
    explanation.closing(report.main().file()).forEach(page::add);
    if (!report.tools().isEmpty()) {
      page.add("## Versions");
      page.add(report.tools().stream().map(IssuePage::version).collect(joining("\n")));
    }
    page.add(
        DeviceStage.endOf(Command.parse(report.main().command())).isPresent()
            ? DeviceText.filesAmong(files)
            : "`repro.zip` has the files, and `repro.sh` to run them.");
    return String.join("\n\n", page.paragraphs) + "\n";
  }

  private void heading(Lead lead) {
    String tool = lead.headline().tool();
    String name = tool.matches("[\\w.+-]+") ? tool : MarkdownText.span(tool);
    add(
        "# "
            + name
            + ": "
            + lead.headline().what(text -> MarkdownText.span(Words.clip(text, LONGEST_TITLE))));
    if (!lead.tracker().isEmpty()) {
      add("Likely tracker: " + lead.tracker());
    }
  }

  /** The page leads with the last step of the chain, which is the closest to the bug. */
  private void step(List<Report.Result> results, List<Source> sources, int step, Lead lead) {
    int last = results.size() - 1;
    Report.Result result = results.get(step);
    if (step < last) {
      boolean isWhole = !results.get(step + 1).pass().isEmpty();
      add(isWhole ? "## With all passes" : "## From " + sources.get(step).language());
    }
    if (!result.pass().isEmpty()) {
      add(
          "This test case is reduced from the module just before the pass "
              + MarkdownText.span(result.pass())
              + ".");
    }
    if (step < last && sources.get(step).text().equals(sources.get(step + 1).text())) {
      add(MarkdownText.span(result.file()) + " is the same as the test case above.");
    } else {
      code(result, sources.get(step));
    }
    command(result, sources.get(step));
    if (step < last && wordsOf(result).equals(wordsOf(results.get(last)))) {
      add("It fails in the same way.");
    } else {
      output(result);
      stack(step == last ? lead.stack() : "");
    }
  }

  private void blamedPass(Report.BlamedPass blamedPass) {
    String pass = MarkdownText.span(blamedPass.pass());
    add("The failure first shows once the pass " + pass + " has run. That pass makes this change:");
    addBlock("diff", blamedPass.change(), 2 * LONGEST_ASIDE);
  }

  private void code(Report.Result result, Source source) {
    if (source.text().length() > LONGEST_SOURCE / crowding) {
      add(MarkdownText.span(result.file()) + " is too long to show: it is in `repro.zip`.");
    } else {
      add(MarkdownText.span(result.file()) + ":");
      addBlock(source.label(), source.text(), LONGEST_SOURCE);
    }
  }

  private void command(Report.Result result, Source source) {
    source.others().stream().limit(MOST_OTHER_FILES).forEach(this::otherFile);
    if (!source.launch().isEmpty()) {
      add("The launch, in the format of Oclgrind's `.sim` files:");
      addBlock("text", source.launch(), LONGEST_ASIDE);
    }
    String name = new File(result.toolInput()).getName();
    Command command = Command.parse(result.command());
    Optional<DeviceStage> onDevice = DeviceStage.endOf(command);
    if (onDevice.isPresent()) {
      add(DeviceText.howItIsBuilt(onDevice.get()));
      DeviceStage.compilerOf(command)
          .ifPresent(own -> addBlock("sh", result.lineOf(own.toString()), LONGEST_COMMAND));
      return;
    }
    String saved = ", with the file saved as " + MarkdownText.span(name);
    add("Command" + source.making() + (name.equals(result.toolInput()) ? "" : saved) + ":");
    addBlock("sh", result.commandLine(), LONGEST_COMMAND);
  }

  /** A validator's message has the ids of its own module, so its rule counts. */
  private static String wordsOf(Report.Result result) {
    return result.signature().kind() + result.signature().detail();
  }

  private void stack(String frames) {
    if (!frames.isEmpty()) {
      add("Stack, from the innermost frame:");
      addBlock("text", frames, LONGEST_ASIDE);
    }
  }

  private void output(Report.Result result) {
    FailureKinds.signalOf(result.signature())
        .ifPresent(signal -> add("It crashes with " + signal + "."));
    if (!result.output().isBlank()) {
      add(FailureKinds.isWrongResult(result.signature()) ? "Result:" : "Output:");
      int room = LONGEST_OUTPUT / crowding;
      addBlock(
          "text",
          result.output().length() <= room
              ? result.output()
              : Outputs.trimmed(result.output(), result.signature(), room * 4 / 5),
          LONGEST_OUTPUT);
    }
    if (!result.atFault().isEmpty()) {
      add("The SPIR-V at fault, cut from what the command writes:");
      addBlock("text", result.atFault(), LONGEST_ASIDE);
    }
  }

  private void otherFile(ReducedFile file) {
    String name = MarkdownText.span(Words.clip(file.name(), LONGEST_TITLE));
    if (file.text().length() > LONGEST_ASIDE / crowding || file.text().isBlank()) {
      add(name + " is in `repro.zip`.");
    } else {
      add(name + (file.kind().isBinary(file.bytes()) ? ", as text:" : ":"));
      addBlock(
          file.kind().markdownLabel(FileNames.suffix(file.name())),
          ByteText.readable(file.text()),
          LONGEST_ASIDE);
    }
  }

  private void caveats(Report report) {
    if (FailureKinds.needsTimeLimit(report.main().signature())) {
      add("The command does not end within " + Words.time(report.timeout()) + ".");
    }
    if (!report.passesOn().isEmpty()) {
      add("The failure does not show with:");
      addBlock("sh", report.main().lineOf(report.passesOn()), LONGEST_ASIDE);
    }
    DeviceStage.comparisonIn(Command.parse(report.main().command()))
        .filter(stage -> stage.module().isPresent())
        .ifPresent(stage -> add(DeviceText.DRIVER_MAY_BE_AT_FAULT));
    if (report.failureRate() < 1) {
      add("The failure shows in about " + Math.round(100 * report.failureRate()) + "% of runs.");
    }
  }

  private static String version(Report.Build build) {
    String version = Words.clip(build.version(), LONGEST_VERSION);
    return Stream.of(
            version.isEmpty() ? "" : MarkdownText.span(version),
            build.commit().isEmpty() ? "" : "in a checkout at " + build.commit(),
            build.sha256().isEmpty() ? "" : "SHA-256 " + MarkdownText.span(build.sha256()))
        .filter(not(String::isEmpty))
        .collect(joining(", ", "- " + MarkdownText.span(build.program()) + ": ", ""));
  }

  /** Fences grow with the backticks inside, so the bound is on the whole block. */
  private void addBlock(String language, String text, int bound) {
    int longest = bound / crowding;
    String block = MarkdownText.block(language, Words.clip(text, longest));
    add(
        block.length() <= longest + 100
            ? block
            : MarkdownText.block(language, Words.clip(text, longest / 3)));
  }

  private void add(String paragraph) {
    paragraphs.add(Printable.lines(paragraph.stripTrailing()));
  }
}
