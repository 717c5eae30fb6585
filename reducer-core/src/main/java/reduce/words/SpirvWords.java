package reduce.words;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.words.Word.Place;

/** Finds the ids, strings and comments of SPIR-V assembly. The header's comments are not words. */
public final class SpirvWords {
  private static final Pattern WORD =
      Pattern.compile(
          "(?m)^; (?:SPIR-V|(?:Version|Generator|Bound|Schema): [\\d.x\\p{XDigit}]+|Byte order: big-endian)$"
              + "|(?<comment>;.*)|%(?<id>[^\\s;]++)"
              + "|(?<shared>Op(?:Extension|ExtInstImport)\\s+|LinkageAttributes\\s+(?=\"_))?"
              + "\"(?<string>(?:[^\"\\\\]++|\\\\(?s:.))*+)\"");

  private SpirvWords() {}

  public static List<Word> in(String text) {
    List<Word> words = new ArrayList<>();
    for (Matcher found = WORD.matcher(text); found.find(); ) {
      Place ofString = found.group("shared") == null ? Place.OWN : Place.SHARED;
      Word.addGroup(found, "comment", Place.COMMENT, words);
      // The printer names an id after its type or its debug name.
      Word.addGroup(found, "id", Place.SHARED, words);
      Word.addGroup(found, "string", ofString, words);
    }
    return words;
  }
}
