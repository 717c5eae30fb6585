package reduce.workflow.triage;

import static java.util.stream.Collectors.joining;

import java.util.List;
import reduce.workflow.prose.MarkdownText;
import reduce.workflow.prose.Words;

/** The index as Markdown. */
final class IndexPage {
  private static final int MOST_LINES_SHOWN = 40;

  private final StringBuilder page = new StringBuilder();

  private IndexPage() {}

  static String of(Index index) {
    IndexPage page = new IndexPage();
    int failing = index.bugs().stream().mapToInt(bug -> bug.inputs().size()).sum();
    page.add(
        "# "
            + Words.count(index.bugs().size(), "bug")
            + " in "
            + Words.count(failing, "failing input"));
    for (int number = 1; number <= index.bugs().size(); number++) {
      page.bug(number, index.bugs().get(number - 1));
    }
    page.list(
        "## Inputs that fail in another way",
        index.failingOtherwise().stream().map(IndexPage::item).toList());
    page.list(
        "## Files that cannot be read", index.unreadable().stream().map(IndexPage::item).toList());
    page.list("## Inputs that pass", index.passing().stream().map(MarkdownText::span).toList());
    return page.page.toString().stripTrailing() + "\n";
  }

  private void bug(int number, Index.Bug bug) {
    add("## " + number + ". " + MarkdownText.span(bug.signature().describe()));
    add(bug.isPending() ? "Not reduced yet." : "[Report](" + bug.bundle() + "/ISSUE.md)");
    add(MarkdownText.block("sh", bug.command()));
    if (!bug.isPending() && bug.result().lines().count() <= MOST_LINES_SHOWN) {
      add(MarkdownText.block("", bug.result()));
    }
    list(
        Words.count(bug.inputs().size(), "input") + ":",
        bug.inputs().stream().map(MarkdownText::span).toList());
  }

  private static String item(Index.Remark remark) {
    return MarkdownText.span(remark.input()) + ": " + MarkdownText.span(remark.remark());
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
