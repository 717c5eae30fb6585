package reduce.oracles.tools;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.shell.Command;

/** Builds commands of words. */
final class Arguments {
  private Arguments() {}

  @SafeVarargs
  static <T> List<T> join(List<T>... parts) {
    List<T> words = new ArrayList<>();
    for (List<T> part : parts) {
      words.addAll(part);
    }
    return words;
  }

  /** A shell command of the words. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  static String line(List<String>... parts) {
    return join(parts).stream().map(Command::quote).collect(joining(" "));
  }

  /** Each option with the same words before it, such as {@code -mllvm}. */
  static List<String> eachAfter(List<String> prefix, List<String> options) {
    return options.stream().flatMap(option -> join(prefix, List.of(option)).stream()).toList();
  }

  /** The words that follow a flag. */
  static List<String> valuesOf(String flag, List<String> words) {
    return IntStream.range(1, words.size())
        .filter(at -> words.get(at - 1).equals(flag))
        .mapToObj(words::get)
        .toList();
  }

  /** Leaves out the flags that match, and the word after any that matches {@code withValue}. */
  static List<String> without(List<String> words, Pattern flag, Pattern withValue) {
    List<String> kept = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (withValue.matcher(word).matches() && rest.hasNext()) {
        rest.next();
      } else if (!flag.matcher(word).matches()) {
        kept.add(word);
      }
    }
    return kept;
  }
}
