package reduce.oracles.failure;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.oracles.failure.BuiltInRecogniser.Finding;
import reduce.oracles.spi.Complaint;

/** Finds lines in a tool's output. */
final class Output {
  /** Longer lines are data, and would make a regex slow. */
  private static final int LONGEST_LINE = 4000;

  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[\\d;]*[mK]");

  private Output() {}

  /** A line of the output, with its neighbours. */
  record Line(List<String> all, int index) {
    String text() {
      return all.get(index);
    }

    /** The nearest line above that is not blank, or an empty one. */
    Line previous() {
      return step(-1);
    }

    /** The nearest line below that is not blank, or an empty one. */
    Line next() {
      return step(1);
    }

    Optional<MatchResult> match(Pattern pattern) {
      return pattern.matcher(text()).results().findFirst();
    }

    boolean has(Pattern pattern) {
      return pattern.matcher(text()).find();
    }

    boolean isJustAbove(Pattern pattern) {
      return index + 1 < all.size() && new Line(all, index + 1).has(pattern);
    }

    Finding says(Complaint complaint, String words) {
      return new Finding(complaint, Masks.tidy(words), index);
    }

    private Line step(int direction) {
      for (int at = index + direction; at >= 0 && at < all.size(); at += direction) {
        if (!all.get(at).isBlank()) {
          return new Line(all, at);
        }
      }
      return new Line(List.of(""), 0);
    }
  }

  static String withoutColour(String output) {
    return output.indexOf('\u001b') < 0 ? output : COLOUR.matcher(output).replaceAll("");
  }

  static Stream<Line> linesWith(String words, String output) {
    if (!output.contains(words)) {
      return Stream.empty();
    }
    List<String> lines =
        output
            .lines()
            .map(line -> line.substring(Math.max(0, line.length() - LONGEST_LINE)))
            .toList();
    return IntStream.range(0, lines.size())
        .filter(index -> lines.get(index).contains(words))
        .mapToObj(index -> new Line(lines, index));
  }

  /** What a reader makes of the first line that holds some words and matches a pattern. */
  static <T> Optional<T> first(
      String words, Pattern pattern, String output, BiFunction<Line, MatchResult, T> reader) {
    return linesWith(words, output)
        .flatMap(line -> line.match(pattern).map(match -> reader.apply(line, match)).stream())
        .findFirst();
  }
}
