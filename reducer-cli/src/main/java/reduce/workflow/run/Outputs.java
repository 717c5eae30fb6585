package reduce.workflow.run;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Run;

/** Tools' output, made fit for a message or a report. */
final class Outputs {
  private static final int HEAD = 40;
  private static final int TAIL = 5;
  private static final int WIDTH = 400;
  private static final int QUOTED_LINES = 6;

  /** A compiler's warning or note, with the source that it quotes. */
  private static final Pattern WARNING =
      Pattern.compile(
          "(?m)^(?:\\S.*: (?:warning|note): .*\\n(?: +\\d* *\\|.*\\n|.*\\n[ ~]*\\^[ ~]*\\n){0,20}|\\d+ warnings? generated\\.\\n)");

  private Outputs() {}

  /** What came of a run, in one line. */
  static String answer(Trial trial) {
    Run run = trial.run();
    if (run.ending() == Run.Ending.OUT_OF_TIME) {
      return "still running after " + Math.round(run.time().toMillis() / 100.0) / 10.0 + " s";
    }
    return run.succeeded() ? "succeeds" : trial.diagnosis().signature().describe();
  }

  /** The output without warnings, and without the middle if it is long. */
  static String trimmed(String output) {
    List<String> lines =
        WARNING
            .matcher(output)
            .replaceAll("")
            .strip()
            .lines()
            .map(line -> line.length() > WIDTH ? line.substring(0, WIDTH) + " [...]" : line)
            .map(line -> line.replaceAll("\u001b\\[[\\d;]*[mK]|[\\p{Cntrl}&&[^\\t]]", ""))
            .collect(Collectors.toCollection(ArrayList::new));
    if (lines.size() > HEAD + TAIL + 1) {
      List<String> middle = lines.subList(HEAD, lines.size() - TAIL);
      String gap = "[" + middle.size() + " more lines]";
      middle.clear();
      middle.add(gap);
    }
    return String.join("\n", lines);
  }

  /** The first lines of an output, each on a new line and indented. */
  static String quoted(String output) {
    return trimmed(output)
        .lines()
        .limit(QUOTED_LINES)
        .map(line -> "\n  " + line)
        .collect(joining());
  }
}
