package reduce.workflow.prose;

import java.util.regex.Pattern;

/** Puts text into a Markdown page so that it stays text. */
public final class MarkdownText {
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private MarkdownText() {}

  /** A fenced block that nothing in the text can close. */
  public static String block(String language, String text) {
    String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
    return fence + language + "\n" + text.stripTrailing() + "\n" + fence + "\n";
  }

  public static String span(String text) {
    String line = text.replaceAll("\\R", " ");
    String ticks = "`".repeat(longestRun(line) + 1);
    String padding = line.contains("`") || line.isEmpty() ? " " : "";
    return ticks + padding + line + padding + ticks;
  }

  private static int longestRun(String text) {
    return BACKTICKS
        .matcher(text)
        .results()
        .mapToInt(run -> run.end() - run.start())
        .max()
        .orElse(0);
  }
}
