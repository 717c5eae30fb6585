package reduce.commands.console;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.device.Device;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.doctor.InstalledTools;
import reduce.workflow.prose.Words;
import reduce.workflow.request.Sizes;
import reduce.workflow.stored.Disclosure;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Report;

/** What a command prints on standard output when it is done. */
public final class Summary {
  private static final int MOST_LINES_SHOWN = 40;
  private static final int MOST_BYTES_SHOWN = 4000;
  private static final int LONGEST_QUOTE = 80;

  private final StringBuilder text = new StringBuilder();

  private Summary() {}

  /** The result if it is short, what it took, and where it is. */
  public static String of(Bundle bundle) {
    Summary summary = new Summary();
    Report report = bundle.report();
    for (String source :
        bundle.steps().stream()
            .flatMap(step -> Stream.concat(Stream.of(step.code()), step.launch().stream()))
            .map(ByteText::readable)
            .distinct()
            .toList()) {
      if (source.lines().count() <= MOST_LINES_SHOWN && source.length() <= MOST_BYTES_SHOWN) {
        summary.line("\n" + source.stripTrailing());
      }
    }
    summary.explain(bundle);
    summary.line("");
    boolean isBinary = bundle.steps().get(0).confirmed().setup().input().isBinary();
    summary.row("Before", size(report.main().before()) + (isBinary ? " when disassembled" : ""));
    summary.row("After", size(report.main().after()));
    summary.row("Cost", Words.count(report.calls(), "call") + ", " + Words.time(report.time()));
    report.results().forEach(result -> summary.row("Command", result.commandLine()));

    Path directory = bundle.directory();
    bundle.steps().stream()
        .flatMap(step -> step.files().keySet().stream())
        .forEach(file -> summary.row("Result", directory.resolve(file).toString()));
    if (bundle.isPublished()) {
      summary.row("Report", directory.resolve("ISSUE.md").toString());
      summary.row("Attach", directory.resolve("repro.zip").toString());
      summary.text.append(of(report.disclosure(), directory));
    }
    summary.otherBugs(report.otherBugs(), directory.resolve("other-bugs") + "/");
    if (!report.finished()) {
      summary.line(endOf(bundle));
    }
    return summary.text.toString();
  }

  /** What a run that was stopped has left, and how to finish it. */
  public static String endOf(Bundle bundle) {
    return (bundle.report().interrupted() ? "Interrupted: " : "Out of time: ")
        + (bundle.isPublished()
            ? "this is the best so far, and the report says that it is unfinished."
            : "no report is written, because the best so far may still hold your names.")
        + " To finish, run the same command again.";
  }

  /** What a bundle publishes of the user's own, and what it holds back. */
  static String of(Disclosure disclosure, Path directory) {
    Summary summary = new Summary();
    List<String> words = disclosure.words();
    if (!words.isEmpty()) {
      summary.row("Public", "words of your input that had to stay: " + String.join(", ", words));
    }
    for (String script : disclosure.scripts()) {
      summary.row("Public", directory.resolve(script) + ", your script as it is");
    }
    for (String result : disclosure.unpublished()) {
      summary.row("Private", directory.resolve(result) + ", which is not fully reduced");
    }
    return summary.text.toString();
  }

  /** Each tool that is there, and the way to get those that are not. */
  public static String of(InstalledTools checkup) {
    Summary summary = new Summary();
    for (InstalledTools.Found tool : checkup.tools()) {
      summary.line(tool.program() + "  " + tool.path());
      summary.row("  version", tool.version().isEmpty() ? "prints none" : tool.version());
      if (!tool.assembler().isEmpty()) {
        summary.row("  llvm-as", tool.assembler());
      }
    }
    for (Device device : checkup.devices()) {
      summary.line(device.api().title() + " device: " + device.describe());
    }
    for (InstalledTools.Missing missing : checkup.missing()) {
      summary.line("Missing: " + missing.what() + ". " + missing.remedy());
    }
    summary.line(
        checkup.install().isEmpty() ? "No package is missing." : "On Debian: " + checkup.install());
    return summary.text.toString();
  }

  private void otherBugs(List<Report.OtherBug> bugs, String directory) {
    long inInput = bugs.stream().filter(Report.OtherBug::inInput).count();
    if (bugs.size() > inInput) {
      String count = Words.count(bugs.size() - inInput, "other bug");
      row("Also", count + " that the search came across, in " + directory);
    }
    if (inInput > 0) {
      String count = Words.count(inInput, "more bug");
      row("Behind", "your input has at least " + count + "; `reduce triage` on it reports each");
    }
  }

  private void explain(Bundle bundle) {
    Explanation explanation = bundle.report().explanation();
    UnaryOperator<String> quote = code -> "`" + Words.clip(code, LONGEST_QUOTE) + "`";
    Set<String> rows = new LinkedHashSet<>();
    BiConsumer<String, String> add = (label, value) -> rows.add("%-12s%s".formatted(label, value));
    bundle.origins().forEach(origin -> add.accept("Origin", origin.describe()));
    explanation
        .variations()
        .forEach(variation -> add.accept("Matters", "it " + variation.describe(quote)));
    explanation
        .otherBuilds()
        .forEach(build -> add.accept("Build", build.program() + ": " + reactions(build)));
    explanation
        .workarounds()
        .forEach(change -> add.accept("Workaround", "your input passes " + change.describe(quote)));
    if (!rows.isEmpty()) {
      line("\n" + String.join("\n", rows));
    }
  }

  private static String reactions(Explanation.OtherBuild build) {
    Explanation.Reaction onResult = build.result();
    boolean isLong = onResult.kind() == Explanation.Reaction.Kind.OTHERWISE;
    String result =
        (isLong ? Explanation.Reaction.of(onResult.kind()) : onResult)
            .describe(code -> "`" + code + "`");
    String original = build.original().describe(UnaryOperator.identity());
    return result.equals(original)
        ? result
        : result + " (the result); " + original + " (your input)";
  }

  private static String size(Sizes sizes) {
    return Words.count(sizes.lines(), "line") + ", " + Words.count(sizes.tokens(), "token");
  }

  private void row(String label, String value) {
    line(label + " ".repeat(Math.max(2, 9 - label.length())) + value);
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
