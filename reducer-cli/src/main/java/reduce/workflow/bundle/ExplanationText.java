package reduce.workflow.bundle;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import reduce.workflow.explain.Diff;
import reduce.workflow.prose.MarkdownText;
import reduce.workflow.prose.Words;
import reduce.workflow.stored.Explanation;

/** The paragraphs of a bug report that give its explanation. */
record ExplanationText(Explanation explanation) {
  private static final int LONGEST_QUOTE = 160;
  private static final int LONGEST_DIFF = 1_500;

  /** What was tried with one result, and its nearest neighbour that passes. */
  List<String> variationsOf(String file) {
    List<Explanation.Variation> variations = explanation.variationsOf(file);
    if (variations.isEmpty()) {
      return List.of();
    }
    List<String> paragraphs = new ArrayList<>(List.of("What matters:"));
    paragraphs.add(
        variations.stream()
            .map(variation -> "- It " + variation.describe(ExplanationText::quote) + ".")
            .collect(joining("\n")));
    variations.stream()
        .filter(Explanation.Variation::passes)
        .map(Explanation.Variation::diff)
        .filter(diff -> !diff.isEmpty())
        .min(Comparator.comparingLong(Diff::size))
        .map(diff -> MarkdownText.block("diff", diff))
        .filter(block -> block.length() <= LONGEST_DIFF)
        .ifPresent(block -> paragraphs.addAll(List.of("The nearest input that passes:", block)));
    return paragraphs;
  }

  /** The table of other builds, and the workarounds. */
  List<String> closing(String file) {
    List<String> paragraphs = new ArrayList<>();
    if (!explanation.otherBuilds().isEmpty()) {
      paragraphs.add("## Other builds");
      StringBuilder table =
          new StringBuilder(row("Build", "Version", cell(file), "The unreduced input"));
      table.append("|---|---|---|---|\n");
      for (Explanation.OtherBuild build : explanation.otherBuilds()) {
        String version = build.version().isEmpty() ? "" : cell(build.version());
        String result = build.result().describe(ExplanationText::cell);
        String original = build.original().describe(ExplanationText::cell);
        table.append(row(cell(build.program()), version, result, original));
      }
      paragraphs.add(table.toString());
    }
    // The table has said which builds pass.
    List<String> builds =
        explanation.otherBuilds().stream().map(Explanation.OtherBuild::program).toList();
    List<String> workarounds =
        explanation.workarounds().stream()
            .filter(change -> !builds.contains(change.to()))
            .map(
                change ->
                    "The unreduced input passes " + change.describe(ExplanationText::quote) + ".")
            .toList();
    if (!workarounds.isEmpty()) {
      paragraphs.add(workarounds.size() == 1 ? "## Workaround" : "## Workarounds");
      paragraphs.addAll(workarounds);
    }
    return paragraphs;
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  /** In a table, a bar ends the cell even inside code. */
  private static String cell(String text) {
    return quote(text).replace("|", "\\|");
  }

  private static String quote(String code) {
    return MarkdownText.span(Words.clip(code, LONGEST_QUOTE));
  }
}
