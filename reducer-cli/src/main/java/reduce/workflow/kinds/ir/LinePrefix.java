package reduce.workflow.kinds.ir;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes off what a build tool puts before each line: {@code [build] }, a time, {@code 7>}. */
final class LinePrefix {
  private static final Pattern LANDMARK =
      Pattern.compile(
          "; ModuleID = '|source_filename = \"|target (?:triple|datalayout) = \""
              + "|\\bdefine [^@]{0,500}+@.*\\{\\s*$");
  private static final Pattern PIECE = Pattern.compile("(\\d+>)|( *\\d+)|.");

  private LinePrefix() {}

  /** The lines without the prefix that the IR among them has. Lines that lack it become empty. */
  static List<String> strip(List<String> lines) {
    Map<String, Integer> votes = new LinkedHashMap<>();
    for (String line : lines) {
      Matcher landmark = LANDMARK.matcher(line);
      boolean isWorthALook =
          line.contains("define ") || line.contains(" = \"") || line.contains(" = '");
      if (isWorthALook && landmark.find()) {
        votes.merge(shapeOf(line.substring(0, landmark.start())), 1, Integer::sum);
      }
    }
    if (votes.isEmpty()) {
      return lines;
    }
    Pattern prefix =
        Pattern.compile(Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey());
    return lines.stream().map(line -> without(prefix, line)).toList();
  }

  /** A regex for prefixes like this one. Numbers may change, but for that of a parallel job. */
  private static String shapeOf(String prefix) {
    return PIECE
        .matcher(prefix)
        .results()
        .map(piece -> piece.group(2) != null ? " *\\d+" : Pattern.quote(piece.group()))
        .collect(joining());
  }

  private static String without(Pattern prefix, String line) {
    Matcher matcher = prefix.matcher(line);
    return matcher.lookingAt() ? line.substring(matcher.end()) : "";
  }
}
