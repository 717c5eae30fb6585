package reduce.workflow.bundle;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    String tool =
        signature.tool().matches("[\\w.+-]+")
            ? signature.tool()
            : MarkdownText.span(signature.tool());
    String detail = Words.clip(signature.detail(), LONGEST_TITLE);
    add(
        "# "
            + tool
            + ": "
            + signature.kind()
            + (detail.isEmpty() ? "" : " " + MarkdownText.span(detail))
            + (signature.location().isEmpty()
                ? ""
                : " at " + MarkdownText.span(signature.location()))
            + signature.frames().stream()
                .limit(1)
                .map(frame -> " in " + MarkdownText.span(Words.clip(frame, LONGEST_TITLE)))
                .collect(joining()));
    report.tools().stream()
        .filter(build -> build.name().equals(signature.tool()) && !build.tracker().isEmpty())
        .findFirst()
        .ifPresent(build -> add("Likely tracker: " + build.tracker()));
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
    String which =
        build.version().isEmpty()
            ? "prints no version; its binary's SHA-256 is " + MarkdownText.span(build.sha256())
            : MarkdownText.span(Words.clip(build.version(), LONGEST_VERSION));
    String commit = build.commit().isEmpty() ? "" : ", in a checkout at " + build.commit();
    return "- " + MarkdownText.span(build.program()) + ": " + which + commit;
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
