package reduce.commands.console;

import java.nio.file.Path;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.bundle.Report;
import reduce.workflow.doctor.Checkup;
import reduce.workflow.prose.Words;
import reduce.workflow.run.Sizes;
import reduce.workflow.triage.Index;

/** What a command prints on standard output when it is done. */
public final class Summary {
  private static final int MOST_LINES_SHOWN = 40;
  private static final int MOST_BYTES_SHOWN = 4000;

  private final StringBuilder text = new StringBuilder();

  private Summary() {}

  /** The result if it is short, what it took, and where it is. */
  public static String of(Bundle bundle) {
    Summary summary = new Summary();
    Report report = bundle.report();
    for (String source : bundle.sources()) {
      if (source.lines().count() <= MOST_LINES_SHOWN && source.length() <= MOST_BYTES_SHOWN) {
        summary.line("\n" + source.stripTrailing());
      }
    }
    summary.line("");
    Sizes before = report.main().before();
    Sizes after = report.main().after();
    summary.row("Before", size(before));
    summary.row("After", size(after));
    summary.row("Cost", Words.count(report.calls(), "call") + ", " + Words.time(report.time()));
    report.results().forEach(result -> summary.row("Command", result.commandLine()));
    Path folder = bundle.folder();
    bundle.files().stream()
        .filter(file -> file.startsWith("reduced"))
        .forEach(file -> summary.row("Result", folder.resolve(file).toString()));
    summary.row("Report", folder.resolve("ISSUE.md").toString());
    summary.row("Attach", folder.resolve("repro.zip").toString());
    if (!report.otherBugs().isEmpty()) {
      summary.row(
          "Also",
          Words.count(report.otherBugs().size(), "other bug")
              + " in "
              + folder.resolve("other-bugs")
              + "/");
    }
    if (!report.finished()) {
      summary.line(
          (report.interrupted() ? "Interrupted" : "Out of time")
              + ": this is the best so far. The same command goes on from here.");
    }
    return summary.text.toString();
  }

  /** Each bug with its bundle, and the counts of the other files. */
  public static String of(Index index, Path folder) {
    Summary summary = new Summary();
    for (Index.Bug bug : index.bugs()) {
      summary.line("\n" + bug.signature().describe());
      String state =
          bug.isPending()
              ? "not reduced yet"
              : Words.count(bug.result().lines().count(), "line")
                  + " in "
                  + folder.resolve(bug.bundle());
      summary.line("  " + Words.count(bug.inputs().size(), "input") + "; " + state);
    }
    summary.line(
        "\n"
            + Words.count(index.bugs().size(), "bug")
            + "; "
            + index.passing().size()
            + " passing, "
            + (index.failingOtherwise().isEmpty()
                ? ""
                : index.failingOtherwise().size() + " failing in another way, ")
            + index.unreadable().size()
            + " unreadable. See "
            + folder.resolve("index.md"));
    return summary.text.toString();
  }

  /** Each tool that is there, and the way to get those that are not. */
  public static String of(Checkup checkup) {
    Summary summary = new Summary();
    for (Checkup.Found tool : checkup.tools()) {
      summary.line(tool.program() + "  " + tool.path());
      summary.row("  version", tool.version().isEmpty() ? "prints none" : tool.version());
      if (!tool.assembler().isEmpty()) {
        summary.row("  llvm-as", tool.assembler());
      }
    }
    for (Checkup.Missing missing : checkup.missing()) {
      summary.line("Missing: " + missing.what() + ". " + missing.remedy());
    }
    summary.line(
        checkup.install().isEmpty() ? "No package is missing." : "On Debian: " + checkup.install());
    return summary.text.toString();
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
