package reduce.words;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Keywords;
import reduce.words.Word.Place;

/** Finds the identifiers, strings and comments of C's family, and the words of any other text. */
public final class SourceWords {
  private static final Pattern WORD =
      Pattern.compile(
          "(?<comment>(?<!:)//(?:\\\\\\n|.)*+|/\\*(?s:.*?)\\*/)"
              + "|#[ \\t]*include[ \\t]*[\"<](?<header>[^\">\\n]*+)[\">]"
              + "|\"(?<string>(?:[^\"\\\\\\n]++|\\\\.)*+)\"|'(?:\\\\.|[^'\\\\\\n])'"
              + "|(?<=\\.)(?:[xyzw]{1,4}|[rgba]{1,4}|[sS]\\p{XDigit}++)\\b"
              + "|(?:0[xX][\\p{XDigit}.]++(?:[pP][-+]?\\d++)?|\\d++(?:[eE][-+]?\\d++)?)[uUlLfFhH]*+\\b"
              + "|(?<name>[\\w\\P{ASCII}]++)");

  private static final Pattern LABEL_OR_MACRO = Pattern.compile("\\b(?:goto|define)\\s+(\\w+)");

  /** The reserved words of C++ and of the preprocessor that OpenCL C lacks. */
  private static final Set<String> KEYWORDS =
      Keywords.words(
          """
          alignof catch concept const_cast consteval decltype define defined delete dynamic_cast
          elif endif false final ifdef ifndef namespace new nullptr operator override pragma
          protected public reinterpret_cast requires sizeof static_assert static_cast template this
          thread_local throw true try typeid typename typeof undef using addrspace_cast
          """);

  private SourceWords() {}

  /** In OpenCL C, a name that the source does not declare may be a builtin. */
  public static List<Word> inOpenCl(String text) {
    Set<String> declared =
        Stream.concat(
                Source.of(text).symbols().stream().map(symbol -> symbol.name().text()),
                LABEL_OR_MACRO.matcher(text).results().map(name -> name.group(1)))
            .collect(toSet());
    return in(text, name -> declared.contains(name) && !name.startsWith("_"));
  }

  public static List<Word> inPlainText(String text) {
    return in(text, name -> !name.startsWith("__"));
  }

  private static List<Word> in(String text, Predicate<String> isOwn) {
    List<Word> words = new ArrayList<>();
    for (Matcher found = WORD.matcher(text); found.find(); ) {
      Word.addGroup(found, "comment", Place.COMMENT, words);
      Word.addGroup(found, "string", Place.OWN, words);
      String name = found.group("name");
      if (found.group("header") != null) {
        words.addAll(CommandWords.inPath(found.group("header"), found.start("header")));
      } else if (name != null && !Keywords.isReserved(name) && !KEYWORDS.contains(name)) {
        Word.addGroup(found, "name", isOwn.test(name) ? Place.OWN : Place.SHARED, words);
      }
    }
    return words;
  }

  /** The headers that a source names. */
  public static List<String> includedBy(String text) {
    List<Word> headers = new ArrayList<>();
    for (Matcher found = WORD.matcher(text); found.find(); ) {
      Word.addGroup(found, "header", Place.SHARED, headers);
    }
    return headers.stream().map(Word::text).toList();
  }
}
