package reduce.opencl.preprocess;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.opencl.syntax.Place;
import reduce.opencl.syntax.Token;

/**
 * What {@code clang -E} wrote, as {@code -P} would have it: without line markers and blank lines.
 *
 * @param places for each line of the text, the one that it came from
 */
public record Flattened(String text, List<Place> places) {
  private static final Pattern MARKER =
      Pattern.compile("# (\\d{1,9}) \"(.*)\"[ \\d]*", Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2}|.)");

  /** Reads output with line markers, the first of which names the source itself. */
  public static Flattened of(String marked) {
    StringBuilder text = new StringBuilder();
    List<Place> places = new ArrayList<>();
    String source = null;
    String file = "";
    int number = 1;
    for (String line : marked.split("\n", -1)) {
      Matcher marker = MARKER.matcher(line);
      if (marker.matches()) {
        String named = ESCAPE.matcher(marker.group(2)).replaceAll(Flattened::unescaped);
        source = source == null ? named : source;
        file = named.equals(source) ? "" : named;
        number = Integer.parseInt(marker.group(1));
      } else if (line.isBlank()) {
        number++;
      } else {
        text.append(line).append('\n');
        places.add(new Place(file, number++, 0, null));
      }
    }
    return new Flattened(text.toString(), places);
  }

  private static String unescaped(MatchResult escape) {
    String code = escape.group(1);
    return Matcher.quoteReplacement(
        code.length() == 1 ? code : Character.toString(Integer.parseInt(code, 8)));
  }

  /**
   * An edited version of the text, with {@code #line} directives that lead back to the user's
   * files.
   *
   * @param path gives the path of a file that a place names
   */
  public String withLineDirectives(List<Token> edited, UnaryOperator<String> path) {
    StringBuilder marked = new StringBuilder();
    Place last = null;
    for (Token token : edited) {
      Place inText = token.sort() == Token.Sort.END ? null : token.place();
      Place place = inText == null ? last : placeOf(inText.line());
      if (place == null || place.equals(last)) {
        marked.append(token.space().replace('\n', ' '));
      } else {
        marked.append(last == null ? "" : "\n");
        if (last == null || !last.file().equals(place.file()) || last.line() + 1 != place.line()) {
          String file =
              path.apply(place.file()).replaceAll("[\"\\\\]", "\\\\$0").replace("\n", "\\n");
          marked.append("#line " + place.line() + " \"" + file + "\"\n");
        }
        marked.append(token.space().substring(token.space().lastIndexOf('\n') + 1));
      }
      marked.append(token.text());
      last = token.isDirective() ? new Place("\n", 0, 0, null) : place;
    }
    return marked + "\n";
  }

  /** Where a line of the text came from. */
  public Place placeOf(int line) {
    return places.get(line - 1);
  }
}
