package reduce.words;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.shell.Stage;
import reduce.words.Word.Place;

/**
 * Finds and replaces the words in a command's arguments and variables.
 *
 * @param isLeftAlone tells the programs, and the paths and values that only this machine has
 * @param keepsFlags whether only macros' values, variables and the names of files are words
 */
public record CommandWords(Predicate<String> isLeftAlone, boolean keepsFlags) {
  /** A file's suffix tells the tool its format. */
  private static final Pattern SUFFIX = Pattern.compile("(?<=[^/])\\.[A-Za-z][a-z]{0,5}$");

  private static final Pattern USUAL_FILE =
      Pattern.compile("in|input|out|output|opt|back|log|err|tmp|temp|test|module|std\\w{2,3}");

  /** An argument may hold flags for another tool, as {@code -Wp,-DA=1} does. */
  private static final Pattern NAME =
      Pattern.compile("(?:(?<=[\\s,=]-|^-)[DU])?+([\\w\\P{ASCII}]++)");

  private static final Pattern INNER_MACRO = Pattern.compile("[\\s,=]-D\\w+=([^\\s,]+)");
  private static final Pattern FLAG = Pattern.compile("-[DU]|--?[\\w+-]*=?|");
  private static final Pattern FILE = Pattern.compile("(?s).*\\.[a-z]\\w*");

  /** The names in a file's path, or else in a flag's value, that starts at an offset. */
  public static List<Word> inPath(String path, int offset) {
    String stem = SUFFIX.matcher(path).replaceFirst("");
    boolean isUsers = !stem.equals(path) && !USUAL_FILE.matcher(stem).matches();
    return in(stem, offset, isUsers ? Place.OWN : Place.SHARED);
  }

  private static List<Word> in(String text, int offset, Place place) {
    return NAME.matcher(text)
        .results()
        .map(name -> new Word(offset + name.start(1), name.group(1), place))
        .toList();
  }

  public List<Word> in(Command command) {
    List<Word> all = new ArrayList<>();
    rewrite(
        command,
        (text, words) -> {
          all.addAll(words);
          return text;
        });
    return all;
  }

  /** The command with a new text for each argument and variable, given the old and its words. */
  public Command rewrite(Command command, BiFunction<String, List<Word>, String> rewrite) {
    return command.mapStages(
        stage -> {
          List<String> settings =
              stage.environment().stream()
                  .map(setting -> rewrite.apply(setting, inSetting(setting)))
                  .toList();
          return Mention.rewrite(stage, word -> rewrite.apply(word.toString(), in(word, stage)))
              .withEnvironment(settings);
        });
  }

  private List<Word> inSetting(String setting) {
    int value = setting.indexOf('=') + 1;
    return isLeftAlone.test(setting.substring(value))
        ? List.of()
        : in(setting.substring(value), value, Place.OWN);
  }

  /** A flag's name is the tool's word, but a macro's is the user's. */
  private List<Word> in(Mention mention, Stage stage) {
    String text = mention.toString();
    Matcher flag = FLAG.matcher(text);
    int start = mention.flag().length();
    if (isLeftAlone.test(mention.path()) || !flag.lookingAt()) {
      return List.of();
    }
    int macro = stage.arguments().indexOf(text) - 1;
    if (flag.group().matches("-[DU]")
        || (macro >= 0 && stage.arguments().get(macro).equals("-D"))) {
      start = keepsFlags ? (text + "=").indexOf('=') : flag.end();
      return in(text.substring(start), start, Place.OWN);
    }
    if (stage.settingsAfterEnv().contains(text)) {
      return inSetting(text);
    }
    start = start > 0 ? start : flag.end();
    if (keepsFlags && !FILE.matcher(text).matches() && !stage.isShell()) {
      return INNER_MACRO
          .matcher(text)
          .results()
          .flatMap(inner -> in(inner.group(1), inner.start(1), Place.OWN).stream())
          .toList();
    }
    return inPath(text.substring(start), start);
  }
}
