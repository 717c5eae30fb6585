package reduce.workflow.explain;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import reduce.workflow.prose.Words;

/** The lines in which two texts differ. */
public final class Diff {
  private static final int MOST_LINES_A_SIDE = 12;
  private static final int CONTEXT = 2;
  private static final int HEADER_LINES = 2;

  private Diff() {}

  /** The hunks that {@code patch} takes from the one to the other. */
  static String unified(String before, String after) {
    List<String> old = before.lines().toList();
    return UnifiedDiffUtils.generateUnifiedDiff(
            "", "", old, DiffUtils.diff(old, after.lines().toList()), CONTEXT)
        .stream()
        .skip(HEADER_LINES)
        .map(line -> line + "\n")
        .collect(joining());
  }

  /** The first few lines that go, marked with minus, and then those that come, with plus. */
  static String brief(String before, String after) {
    List<String> lines = unified(before, after).lines().toList();
    return marked("-", lines) + marked("+", lines);
  }

  /** How many lines a diff takes away or adds. */
  public static long size(String diff) {
    return diff.lines().filter(line -> line.startsWith("-") || line.startsWith("+")).count();
  }

  private static String marked(String mark, List<String> diff) {
    List<String> lines = diff.stream().filter(line -> line.startsWith(mark)).toList();
    return lines.stream().limit(MOST_LINES_A_SIDE).map(line -> line + "\n").collect(joining())
        + (lines.size() > MOST_LINES_A_SIDE
            ? mark + " [" + Words.count(lines.size() - MOST_LINES_A_SIDE, "more line") + "]\n"
            : "");
  }
}
