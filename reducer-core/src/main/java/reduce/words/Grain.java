package reduce.words;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How finely a word is cut. Where the failure needs the whole of one, its pieces may still go. */
public enum Grain {
  WHOLE,
  /** The runs of letters, digits and underscores, and the identifiers in a mangled name. */
  RUNS,
  /** The parts of {@code snake_case} and {@code camelCase}. */
  PARTS;

  /** IR spells a byte as {@code \E4}, and those from 128 up belong to letters. */
  private static final Pattern RUN =
      Pattern.compile(
          "(?<run>(?:\\w|\\P{ASCII}|\\\\[89A-F]\\p{XDigit})++)|\\\\\\p{XDigit}{2}|\\\\.|%[-+#\\d.vhl]*+[a-zA-Z]");

  /** The numbers of vectors, arrays, substitutions and literals are no lengths. */
  private static final Pattern LENGTH =
      Pattern.compile("(?:Dv|[AST])\\d*_|L[a-z]n?\\d+E|[CD]\\d(?=[EI])|(?<length>\\d{1,6})");

  static final Pattern PART = Pattern.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\\d+|[^\\w]+");

  public Stream<Word> split(Word word) {
    return switch (this) {
      case WHOLE -> Stream.of(word);
      case RUNS -> runsOf(word).stream().flatMap(Grain::demangled);
      case PARTS -> RUNS.split(word).flatMap(Grain::partsOf);
    };
  }

  private static List<Word> runsOf(Word word) {
    List<Word> runs = new ArrayList<>();
    for (Matcher found = RUN.matcher(word.text()); found.find(); ) {
      if (found.group("run") != null) {
        runs.add(piece(word, found.start(), found.end()));
      }
    }
    return runs;
  }

  private static Stream<Word> demangled(Word run) {
    String text = run.text();
    if (!text.matches("_Z[A-Z]*\\d.*")) {
      return Stream.of(run);
    }
    List<Word> names = new ArrayList<>();
    Matcher found = LENGTH.matcher(text);
    int end = 0;
    while (found.find(end)) {
      end = found.end();
      if (found.group("length") != null) {
        end = Math.min(text.length(), end + Integer.parseInt(found.group("length")));
        names.add(piece(run, found.end(), end));
      }
    }
    return names.stream();
  }

  private static Stream<Word> partsOf(Word run) {
    return run.text().contains("\\")
        ? Stream.empty()
        : PART.matcher(run.text()).results().map(part -> piece(run, part.start(), part.end()));
  }

  private static Word piece(Word whole, int from, int to) {
    return new Word(whole.start() + from, whole.text().substring(from, to), Word.Place.PIECE);
  }
}
