package reduce.words;

import java.util.List;
import java.util.regex.Matcher;

/**
 * A name, a string or a comment in a text, or a piece of one.
 *
 * @param start where it is in the text
 */
public record Word(int start, String text, Place place) {
  /** What a word's position says of it. */
  public enum Place {
    /** A name that the text defines, or a string. It is the user's, whatever it says. */
    OWN,
    /** The same, where a type or a length has been declared for it. */
    OWN_WITH_LENGTH,
    /** A position that may hold a name from a standard, such as that of a builtin. */
    SHARED,
    /** A piece of a longer word, whose length may be part of a mangled name. */
    PIECE,
    COMMENT
  }

  /** Adds what a group has matched, if it has. */
  static void addGroup(Matcher found, String group, Place place, List<Word> words) {
    if (found.group(group) != null) {
      words.add(new Word(found.start(group), found.group(group), place));
    }
  }

  int end() {
    return start + text.length();
  }

  boolean keepsLength() {
    return place == Place.OWN_WITH_LENGTH || place == Place.PIECE;
  }

  /** Whether the text itself gives it its meaning, so that no tool can know it by name. */
  public boolean isOwn() {
    return place != Place.SHARED && place != Place.PIECE;
  }

  /** Whether it may say something of the user's code. */
  public boolean isUsers() {
    return place == Place.COMMENT
        || Grain.RUNS
            .split(this)
            .map(Word::text)
            .anyMatch(run -> isOwn() ? !Vocabulary.isPlain(run) : !Vocabulary.isStandard(run));
  }
}
