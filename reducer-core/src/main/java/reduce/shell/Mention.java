package reduce.shell;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A word that may name a file. This is the one place that guesses at paths in commands and scripts.
 *
 * @param flag what is glued to the front of the path, such as {@code -I}; or empty
 */
public record Mention(String flag, String path) {
  private static final Pattern FLAG =
      Pattern.compile("-[\\w-]+=|-[IL]|-(?:isystem|include)(?!-)|@(?!@)|");
  private static final Pattern WORD = Pattern.compile("[^\\s'\"=,:;|&<>(){}`]+");

  /** Reads one argument. */
  public static Mention of(String word) {
    Matcher flag = FLAG.matcher(word);
    int end = flag.lookingAt() ? flag.end() : 0;
    return new Mention(word.substring(0, end), word.substring(end));
  }

  /** A text as one argument, and then each word of it. */
  public static Stream<Mention> in(String text) {
    return Stream.concat(Stream.of(of(text)), wordsOf(text));
  }

  /** The words of a script. */
  public static Stream<Mention> wordsOf(String script) {
    return WORD.matcher(script).results().map(word -> of(word.group()));
  }

  /** A stage with each argument, or each word of its shell command, rewritten. */
  public static Stage rewrite(Stage stage, Function<Mention, String> rewrite) {
    return stage.mapOperands(
        operand ->
            stage.isShellText(operand)
                ? WORD.matcher(operand)
                    .replaceAll(word -> Matcher.quoteReplacement(rewrite.apply(of(word.group()))))
                : rewrite.apply(of(operand)));
  }

  /** Matches a path as a word, as a flag's value, or as a word of a shell command. */
  static Pattern patternOf(String path) {
    return Pattern.compile("(?<![^\\s='\"<>])" + Pattern.quote(path) + "(?![^\\s'\";|&)])");
  }

  /** The path's last name. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Whether the path names a directory, and another path names the same. */
  public boolean liesBeside(String other) {
    return path.contains("/")
        && other.equals(
            path.substring(0, path.lastIndexOf('/') + 1) + new Mention("", other).name());
  }

  @Override
  public String toString() {
    return flag + path;
  }
}
