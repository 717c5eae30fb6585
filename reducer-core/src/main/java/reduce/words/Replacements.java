package reduce.words;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What takes the place of some words, wherever they stand.
 *
 * @param byWord for each word a plain name of its own, and for a comment nothing
 */
public record Replacements(Map<String, String> byWord) {
  private static final Pattern SHORT_NAME = Pattern.compile("(?<!\\w)[a-z]+\\d*(?!\\w)");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\p{XDigit}{2}|\\\\)");
  private static final int LETTERS = 26;

  /**
   * Replacements for those of some words that are the user's, in their order.
   *
   * @param texts all that the new names must not clash with
   */
  public static Replacements of(List<Word> words, Stream<String> texts) {
    Set<String> taken =
        texts
            .flatMap(text -> SHORT_NAME.matcher(text).results())
            .map(MatchResult::group)
            .collect(toSet());
    Set<String> fixed = words.stream().filter(Word::keepsLength).map(Word::text).collect(toSet());
    Map<Integer, Iterator<String>> unused = new HashMap<>();
    Map<String, String> byWord = new LinkedHashMap<>();
    for (Word word : words) {
      if (word.place() == Word.Place.COMMENT) {
        byWord.put(word.text(), "");
      } else if (!byWord.containsKey(word.text()) && word.isUsers()) {
        int length = fixed.contains(word.text()) ? lengthOf(word.text()) : 0;
        byWord.put(word.text(), unused.computeIfAbsent(length, any -> names(length, taken)).next());
      }
    }
    return new Replacements(byWord);
  }

  private static int lengthOf(String word) {
    return ESCAPE.matcher(word).replaceAll("_").length();
  }

  /** The names {@code a}, {@code b} and so on; or for a length of 4, {@code aaaa}, {@code aaab}. */
  private static Iterator<String> names(int length, Set<String> taken) {
    IntFunction<String> letter = number -> Character.toString('a' + number % LETTERS);
    IntFunction<String> name =
        number -> {
          String last = letter.apply(number / LETTERS / LETTERS) + letter.apply(number / LETTERS);
          return length == 0
              ? letter.apply(number) + (number < LETTERS ? "" : number / LETTERS + 1)
              : ("a".repeat(length) + last + letter.apply(number)).substring(3);
        };
    return IntStream.iterate(0, number -> number + 1)
        .mapToObj(name)
        .filter(each -> length == 1 || !taken.contains(each))
        .iterator();
  }

  public Replacements only(Predicate<String> isChosen) {
    Map<String, String> chosen = new LinkedHashMap<>(byWord);
    chosen.keySet().removeIf(isChosen.negate());
    return new Replacements(chosen);
  }

  /** A tool's message with the replacements made, wherever it quotes a word. */
  public String inMessage(String message) {
    String replaced = message;
    for (Map.Entry<String, String> word : byWord.entrySet()) {
      if (message.contains(word.getKey()) && !word.getValue().isEmpty()) {
        replaced =
            replaced.replaceAll(
                "(?<!\\w)" + Pattern.quote(word.getKey()) + "(?!\\w)", word.getValue());
      }
    }
    return replaced;
  }

  /** A text with the replacements made among its words, which are given in their order. */
  public String in(String text, Stream<Word> words) {
    StringBuilder replaced = new StringBuilder();
    int from = 0;
    for (Word word : words.filter(word -> byWord.containsKey(word.text())).toList()) {
      replaced.append(text, from, word.start()).append(byWord.get(word.text()));
      from = word.end();
    }
    return replaced.append(text, from, text.length()).toString();
  }
}
