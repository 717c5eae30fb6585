package reduce.workflow.prose;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.failure.CrashNotice;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.failure.FailureKinds;

/** Tools' output, made fit for a message or a report. */
public final class Outputs {
  private static final int ROOM = 4_500;
  private static final int HEAD = 40;
  private static final int TAIL = 5;
  private static final int BEFORE_DIAGNOSIS = 2;
  private static final int AFTER_DIAGNOSIS = 8;
  private static final int WIDTH = 400;
  private static final int QUOTED_LINES = 6;

  /** A compiler's warning or note, with the source that it quotes. */
  private static final Pattern WARNING =
      Pattern.compile(
          "(?m)^(?:\\S.*: (?:warning|note): .*\\n(?: +\\d* *\\|.*\\n|.*\\n[ ~]*\\^[ ~]*\\n){0,20}|\\d+ warnings? generated\\.\\n)");

  private Outputs() {}

  /**
   * The output without warnings and stack trace. A long one keeps its start, its error and its end.
   */
  public static String trimmed(String output, Signature signature) {
    return trimmed(output, signature, ROOM);
  }

  /** The same, in about so many characters. */
  public static String trimmed(String output, Signature signature, int room) {
    // The user's regex may ask for a warning.
    List<String> lines = FailureKinds.isMatchOfRegex(signature) ? cleaned(output) : linesOf(output);
    int diagnosis = Diagnosis.lineOf(signature, String.join("\n", lines)).orElse(0);
    IntStream dearestFirst =
        Stream.of(
                IntStream.rangeClosed(diagnosis, diagnosis + AFTER_DIAGNOSIS),
                IntStream.range(diagnosis - BEFORE_DIAGNOSIS, diagnosis),
                IntStream.range(0, diagnosis < HEAD ? HEAD : TAIL),
                IntStream.range(lines.size() - TAIL, lines.size()))
            .flatMapToInt(range -> range);
    SortedMap<Integer, String> kept = new TreeMap<>();
    int left = room;
    for (int at : dearestFirst.filter(at -> at >= 0 && at < lines.size()).distinct().toArray()) {
      String line = clip(lines.get(at), at == diagnosis ? room / 3 : WIDTH);
      left -= line.length() + 1;
      if (left < 0) {
        break;
      }
      kept.put(at, line);
    }
    return withGaps(kept, lines.size());
  }

  /** The first lines of an output, each on a new line and indented. */
  public static String quoted(String output) {
    return linesOf(output).stream()
        .limit(QUOTED_LINES)
        .map(line -> "\n  " + clip(line, WIDTH))
        .collect(joining());
  }

  private static List<String> linesOf(String output) {
    return cleaned(WARNING.matcher(CrashNotice.removedFrom(output)).replaceAll(""));
  }

  private static List<String> cleaned(String output) {
    return output
        .strip()
        .lines()
        .map(line -> line.replaceAll("\u001b\\[[\\d;]*[mK]|[\\p{Cntrl}&&[^\\t]]", ""))
        .toList();
  }

  /** The middle goes, since an assertion's condition follows its function's long signature. */
  private static String clip(String line, int width) {
    return line.length() <= width
        ? line
        : line.substring(0, width / 2) + " [...] " + line.substring(line.length() - width / 2);
  }

  private static String withGaps(SortedMap<Integer, String> kept, int count) {
    List<String> shown = new ArrayList<>();
    int next = 0;
    for (int at : Stream.concat(kept.keySet().stream(), Stream.of(count)).toList()) {
      if (at > next) {
        shown.add("[" + Words.count(at - next, "more line") + "]");
      }
      Optional.ofNullable(kept.get(at)).ifPresent(shown::add);
      next = at + 1;
    }
    return String.join("\n", shown);
  }
}
