package reduce.shell;

import java.util.List;

/**
 * A word of shell text, or the end of one.
 *
 * @param raw the word as it is written, with its quotes
 * @param letters what is left of it without quotes; expansions stay as they are written
 * @param before the blank that can go with the word, if there is one
 * @param after the same at its end
 */
record ShellWord(List<Letter> raw, List<Letter> letters, List<Letter> before, List<Letter> after) {
  /** A character, and what spells it in the outermost text, however deeply it is quoted there. */
  record Letter(char value, int start, int end) {}

  String text() {
    StringBuilder text = new StringBuilder();
    letters.forEach(letter -> text.append(letter.value));
    return text.toString();
  }

  int start() {
    return raw.get(0).start;
  }

  int end() {
    return raw.get(raw.size() - 1).end;
  }

  /** The part from an index on, such as the value of {@code --output=x}. */
  ShellWord from(int index) {
    return new ShellWord(raw, letters.subList(index, letters.size()), before, after);
  }

  /** What follows the first {@code =}, or else the whole word. */
  ShellWord value() {
    return from(text().indexOf('=') + 1);
  }
}
