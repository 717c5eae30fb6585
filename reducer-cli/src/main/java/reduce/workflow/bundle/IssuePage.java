package reduce.workflow.bundle;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.engine.Signature;
import reduce.workflow.files.FileNames;
import reduce.workflow.prose.MarkdownText;
import reduce.workflow.prose.Words;

/** The text of the bug report. Each part has a bound, so that the whole fits GitHub's 65,536. */
final class IssuePage {
  private static final int LONGEST_SOURCE = 16_000;
  private static final int LONGEST_COMMAND = 6_000;
  private static final int LONGEST_OUTPUT = 5_000;
  private static final int LONGEST_TITLE = 120;
  private static final int LONGEST_VERSION = 200;

  private final List<String> paragraphs = new ArrayList<>();

  private IssuePage() {}

  /** The page for a report, given the text of each of its results. */
  static String of(Report report, List<String> sources) {
    IssuePage page = new IssuePage();
    page.heading(report);
    page.result(report.main(), sources.get(0));
    page.caveats(report);
    if (sources.size() > 1) {
      page.add("## As LLVM IR");
      page.add("The same failure, reduced further in the IR that the failing tool reads.");
      page.result(report.results().get(1), sources.get(1));
    }
    if (!report.tools().isEmpty()) {
      page.add("## Versions");
      page.add(report.tools().stream().map(IssuePage::version).collect(joining("\n")));
    }
    page.add("`repro.zip` has the files, and `repro.sh` to run them.");
    return String.join("\n\n", page.paragraphs) + "\n";
  }

  private void heading(Report report) {
    Signature signature = report.main().signature();
    Optional<Report.Build> culprit = culpritIn(report);
    String tool = culprit.map(Report.Build::name).orElse(signature.tool());
    add(
        "# "
            + (tool.matches("[\\w.+-]+") ? tool : MarkdownText.span(tool))
            + ": "
            + signature.kind()
            + titlePart(" ", signature.detail())
            + titlePart(" at ", signature.location())
            + titlePart(" in ", signature.frames().stream().findFirst().orElse("")));
    culprit
        .map(Report.Build::tracker)
        .filter(tracker -> !tracker.isEmpty())
        .ifPresent(tracker -> add("Likely tracker: " + tracker));
  }

  private static String titlePart(String joint, String text) {
    return text.isEmpty() ? "" : joint + MarkdownText.span(Words.clip(text, LONGEST_TITLE));
  }

  /** Invalid SPIR-V is the fault of the tool that wrote it, and not of the one that says so. */
  private static Optional<Report.Build> culpritIn(Report report) {
    Signature signature = report.main().signature();
    int failing =
        report.tools().stream().map(Report.Build::name).toList().indexOf(signature.tool());
    if (failing > 0 && signature.kind().equals("invalid SPIR-V")) {
      return Optional.of(report.tools().get(failing - 1));
    }
    return failing < 0 ? Optional.empty() : Optional.of(report.tools().get(failing));
  }

  private void result(Report.Reduced result, String source) {
    if (source.length() > LONGEST_SOURCE) {
      add(MarkdownText.span(result.file()) + " is too long to show: it is in `repro.zip`.");
    } else {
      add(MarkdownText.span(result.file()) + ":");
      addBlock(languageOf(result.file()), source, LONGEST_SOURCE);
    }
    boolean isAssembled = result.toolInput().endsWith(".bc");
    add(isAssembled ? "Command, on the bitcode that `llvm-as` makes of it:" : "Command:");
    addBlock("sh", result.commandLine(), LONGEST_COMMAND);
    if (!result.output().isBlank()) {
      add("Output:");
      addBlock("text", result.output(), LONGEST_OUTPUT);
    }
  }

  private void caveats(Report report) {
    if (report.main().signature().isHang()) {
      add("The command does not end within " + Words.time(report.timeout()) + ".");
    }
    if (report.failureRate() < 1) {
      add("The failure shows in about " + Math.round(100 * report.failureRate()) + "% of runs.");
    }
  }

  private static String version(Report.Build build) {
    String version = Words.clip(build.version(), LONGEST_VERSION);
    return "- "
        + MarkdownText.span(build.program())
        + ": "
        + (version.isEmpty() ? "prints no version" : MarkdownText.span(version))
        + (build.commit().isEmpty() ? "" : ", in a checkout at " + build.commit())
        + (build.sha256().isEmpty() ? "" : ", SHA-256 " + MarkdownText.span(build.sha256()));
  }

  private static String languageOf(String file) {
    return switch (FileNames.suffix(Path.of(file))) {
      case ".ll" -> "llvm";
      case ".cl", ".c" -> "c";
      case ".clcpp", ".cpp", ".ii" -> "cpp";
      default -> "text";
    };
  }

  /** Fences grow with the backticks inside, so the bound is on the whole block. */
  private void addBlock(String language, String text, int longest) {
    String block = MarkdownText.block(language, Words.clip(text, longest));
    add(
        block.length() <= longest + 100
            ? block
            : MarkdownText.block(language, Words.clip(text, longest / 3)));
  }

  private void add(String paragraph) {
    paragraphs.add(paragraph.stripTrailing());
  }
}
