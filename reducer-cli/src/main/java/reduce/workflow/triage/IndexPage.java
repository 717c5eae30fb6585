package reduce.workflow.triage;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import reduce.workflow.prose.MarkdownText;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.stored.Index;

/** The index as Markdown. */
final class IndexPage {
  private static final int MOST_LINES_SHOWN = 40;

  private final StringBuilder page = new StringBuilder();

  private IndexPage() {}

  static String of(Index index) {
    IndexPage page = new IndexPage();
    int failing = index.bugs().stream().mapToInt(bug -> bug.inputs().size()).sum();
    String bugs = Words.count(index.bugs().size(), "bug");
    String fresh = index.compared() ? ", " + index.newBugs().size() + " new" : "";
    page.add("# " + bugs + " in " + Words.count(failing, "failing input") + fresh);
    for (int number = 1; number <= index.bugs().size(); number++) {
      Index.Bug bug = index.bugs().get(number - 1);
      page.bug(number + ". " + (!index.compared() ? "" : bug.known() ? "Known: " : "New: "), bug);
    }
    page.list("## Known bugs that have gone", index.gone().stream().map(IndexPage::item).toList());
    page.list(
        "## Known bugs that no input shows", index.unseen().stream().map(IndexPage::item).toList());
    page.list(
        "## Inputs that fail in another way",
        index.failingOtherwise().stream().map(IndexPage::item).toList());
    page.list(
        "## Files that cannot be read", index.unreadable().stream().map(IndexPage::item).toList());
    page.list("## Inputs that pass", index.passing().stream().map(IndexPage::span).toList());
    return page.page.toString().stripTrailing() + "\n";
  }

  /** A bug's result, if it has one that is short. */
  static Optional<String> shownResult(Index.Bug bug) {
    return Optional.of(bug.result().stripTrailing())
        .filter(result -> !bug.isPending() && result.lines().count() <= MOST_LINES_SHOWN);
  }

  private void bug(String label, Index.Bug bug) {
    add("## " + label + span(bug.heading()));
    add(bug.isPending() ? "Not reduced yet." : link(bug));
    add(MarkdownText.block("sh", Printable.lines(bug.command())));
    shownResult(bug).ifPresent(result -> add(MarkdownText.block("", Printable.lines(result))));
    list(
        Words.count(bug.inputs().size(), "input") + ":",
        bug.inputs().stream().map(IndexPage::span).toList());
  }

  private static String link(Index.Bug bug) {
    return (bug.isOutOfTime() ? "Unfinished: the reduction ran out of time. " : "")
        + (bug.bundle().isEmpty() ? "No bundle." : "[Report](" + bug.bundle() + "/ISSUE.md)");
  }

  private static String item(Index.Bug bug) {
    return span(bug.heading())
        + (bug.remark().isEmpty() ? "" : ": " + span(bug.remark()))
        + ". "
        + link(bug);
  }

  private static String item(Index.Remark remark) {
    return span(remark.input()) + ": " + span(remark.remark());
  }

  private static String span(String text) {
    return MarkdownText.span(Printable.line(text));
  }

  private void list(String heading, List<String> items) {
    if (!items.isEmpty()) {
      add(heading);
      add(items.stream().map(item -> "- " + item).collect(joining("\n")));
    }
  }

  private void add(String paragraph) {
    page.append(paragraph.stripTrailing()).append("\n\n");
  }
}
