package reduce.shell;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reduce.shell.ShellWord.Letter;

/**
 * Changes to the words of a command. Letters go one by one and the quotes around them stay, so an
 * edit is right at any depth of quoting, and the rest of the text keeps its spelling.
 */
final class TextEdits {
  private final BitSet deleted = new BitSet();
  private final Map<Integer, String> inserted = new HashMap<>();

  void delete(List<Letter> letters) {
    letters.forEach(letter -> deleted.set(letter.start(), letter.end()));
  }

  /** Puts text that needs no quotes in the place of the first {@code count} letters. */
  void replace(List<Letter> letters, int count, String plain) {
    delete(letters.subList(0, count));
    inserted.put(letters.get(0).start(), plain);
  }

  /** Shortens a word to a subsequence of its text. */
  void shorten(ShellWord word, String kept) {
    int at = 0;
    for (Letter letter : word.letters()) {
      if (at < kept.length() && kept.charAt(at) == letter.value()) {
        at++;
      } else {
        deleted.set(letter.start(), letter.end());
      }
    }
  }

  Command applyTo(Command command) {
    String old = command.toString();
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < old.length(); at++) {
      text.append(inserted.getOrDefault(at, ""));
      if (!deleted.get(at)) {
        text.append(old.charAt(at));
      }
    }
    return old.contentEquals(text) ? command : Command.parse(text.toString());
  }
}
