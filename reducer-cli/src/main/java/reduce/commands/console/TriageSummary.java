package reduce.commands.console;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Report;
import reduce.workflow.triage.IndexPage;

/** What a triage prints on standard output when it is done. */
public final class TriageSummary {
  /** The index has the entry points of any further inputs. */
  private static final int MOST_INPUTS = 3;

  private final Index index;
  private final Path directory;
  private final StringBuilder text = new StringBuilder();

  private TriageSummary(Index index, Path directory) {
    this.index = index;
    this.directory = directory;
  }

  /**
   * Each bug with its bundle, and the counts. The new bugs come last, where a log is read first.
   */
  public static String of(Index index, Path directory) throws IOException {
    TriageSummary summary = new TriageSummary(index, directory);
    IndexPage.workaroundsOfInputs(index, code -> "`" + Printable.line(code) + "`")
        .forEach(sentence -> summary.text.append("\n" + sentence + "\n"));
    index.gone().forEach(bug -> summary.entry("gone: ", bug, "passes now"));
    index.unseen().forEach(bug -> summary.entry("not seen: ", bug, bug.remark()));
    index.bugs().stream()
        .filter(Index.Bug::known)
        .forEach(bug -> summary.entry("known: ", bug, inputsOf(bug)));
    for (Index.Bug bug : index.newBugs()) {
      summary.entry(index.compared() ? "NEW: " : "", bug, inputsOf(bug));
      Path bundle = directory.resolve(bug.bundle());
      if (Files.exists(bundle.resolve(Report.FILE))) {
        summary.text.append(Summary.of(Report.in(bundle).disclosure(), bundle).indent(2));
      }
    }
    index.inputs().stream()
        .filter(input -> !input.passing().isEmpty())
        .limit(MOST_INPUTS)
        .forEach(summary::entryPoints);
    return summary.text + "\n" + summary.counts() + ". See " + directory.resolve("index.md") + "\n";
  }

  private void entryPoints(Index.Input input) {
    long failing = input.failing().stream().filter(row -> !row.name().isEmpty()).count();
    text.append(
        "\nEntry points of %s that compile alone: %s of %s tried\n"
            .formatted(
                Printable.line(input.name()),
                Words.number(input.passing().size()),
                Words.number(failing + input.passing().size())));
  }

  private static String inputsOf(Index.Bug bug) {
    return Words.count(bug.inputs().size(), "input");
  }

  private void entry(String label, Index.Bug bug, String remark) {
    text.append("\n" + label + Printable.line(bug.heading()) + "\n");
    text.append("  " + Printable.line(remark + "; " + placeOf(bug)) + "\n");
  }

  private String placeOf(Index.Bug bug) {
    if (bug.isPending()) {
      return "not reduced yet";
    }
    return bug.bundle().isEmpty()
        ? "no bundle"
        : Words.count(bug.result().lines().count(), "line")
            + " in "
            + directory.resolve(bug.bundle())
            + (bug.isOutOfTime() ? "; unfinished, as it ran out of --max-time" : "");
  }

  private String counts() {
    int fresh = index.newBugs().size();
    String bugs =
        index.compared()
            ? Words.count(fresh, "new bug")
                + ", "
                + (index.bugs().size() - fresh)
                + " known"
                + ifAny(index.unseen(), " not seen")
                + ", "
                + index.gone().size()
                + " gone"
            : Words.count(fresh, "bug");
    return bugs
        + "; "
        + index.passing().size()
        + " passing"
        + ifAny(index.failingOtherwise(), " failing in another way")
        + ifAny(index.unreadable(), " unreadable");
  }

  private static String ifAny(List<?> items, String words) {
    return items.isEmpty() ? "" : ", " + items.size() + words;
  }
}
