package reduce.workflow.triage;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.workflow.prose.MarkdownText;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.stored.Index;

/** The index as Markdown. */
public final class IndexPage {
  private static final int MOST_LINES_SHOWN = 40;

  private final StringBuilder page = new StringBuilder();

  private IndexPage() {}

  static String of(Index index) {
    IndexPage page = new IndexPage();
    long failing = index.bugs().stream().flatMap(bug -> bug.inputs().stream()).distinct().count();
    String bugs = Words.count(index.bugs().size(), "bug");
    String fresh = index.compared() ? ", " + index.newBugs().size() + " new" : "";
    page.add("# " + bugs + " in " + Words.count(failing, "failing input") + fresh);
    workaroundsOfInputs(index, IndexPage::span).forEach(page::add);
    if (!index.inputs().isEmpty()) {
      page.overview(index.bugs());
      index.inputs().forEach(page::table);
    }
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

  /** A sentence for each set of flags with which whole inputs succeed. */
  public static List<String> workaroundsOfInputs(Index index, UnaryOperator<String> quote) {
    Map<String, List<String>> byFlags = new LinkedHashMap<>();
    for (Index.Input input : index.inputs()) {
      String flags =
          input.workaround().stream().map(each -> each.describe(quote)).collect(joining(", and "));
      byFlags.computeIfAbsent(flags, any -> new ArrayList<>()).add(quote.apply(input.name()));
    }
    return byFlags.entrySet().stream()
        .filter(inputs -> !inputs.getKey().isEmpty())
        .map(
            inputs ->
                "All of "
                    + String.join(", ", inputs.getValue())
                    + " compiles "
                    + inputs.getKey()
                    + ".")
        .toList();
  }

  private void overview(List<Index.Bug> bugs) {
    List<List<String>> rows = new ArrayList<>();
    for (Index.Bug bug : bugs) {
      String workarounds =
          bug.workarounds().stream()
              .map(change -> "Succeeds " + change.describe(IndexPage::span) + ".")
              .collect(joining(" "));
      rows.add(
          List.of(
              String.valueOf(rows.size() + 1),
              span(bug.heading()),
              workarounds.isEmpty() ? "None known." : workarounds));
    }
    table(List.of("Bug", "Failure", "Workaround"), rows);
  }

  /** A bug is the first that an entry point meets, or lies behind another. */
  private void table(Index.Input input) {
    add("## Entry points of " + span(input.name()));
    List<Integer> numbers =
        input.failing().stream().flatMap(row -> row.bugs().stream()).distinct().sorted().toList();
    boolean hasRemarks = input.failing().stream().anyMatch(row -> !row.remark().isEmpty());
    List<String> header = new ArrayList<>(List.of("Fails alone"));
    numbers.forEach(number -> header.add("Bug " + number));
    header.addAll(hasRemarks ? List.of("Remark") : List.of());
    List<List<String>> rows = new ArrayList<>();
    for (Index.FailingEntryPoint row : input.failing()) {
      List<String> cells =
          new ArrayList<>(
              List.of(row.name().isEmpty() ? "the rest of the input" : span(row.name())));
      for (int number : numbers) {
        int place = row.bugs().indexOf(number);
        cells.add(place < 0 ? "" : place == 0 ? "fails" : "behind " + row.bugs().get(place - 1));
      }
      cells.addAll(
          hasRemarks ? List.of(row.remark().isEmpty() ? "" : span(row.remark())) : List.of());
      rows.add(cells);
    }
    table(header, rows);
    if (!input.passing().isEmpty()) {
      add(
          input.passing().stream()
              .map(IndexPage::span)
              .collect(
                  joining(", ", "These compile alone (" + input.passing().size() + "): ", ".")));
    }
  }

  private void table(List<String> header, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      add(
          Stream.concat(Stream.of(header, Collections.nCopies(header.size(), "---")), rows.stream())
              .map(
                  cells ->
                      cells.stream()
                          .map(cell -> cell.replace("|", "\\|"))
                          .collect(joining(" | ", "| ", " |")))
              .collect(joining("\n")));
    }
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
