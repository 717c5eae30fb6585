package reduce.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.shell.ShellWord.Letter;

/**
 * Splits shell text into the programs that it starts, also those in {@code $(...)} and {@code sh
 * -c}. It accepts any text, since finding fault with the syntax is the shell's job.
 */
final class ShellLexer {
  private static final int DEEPEST = 16;
  private static final Pattern REDIRECTION =
      Pattern.compile("(?:\\d{1,2}|&)?(<<<|<<-?|<>|[<>]&|>[>|]?|<)(?!\\()[ \t]*");

  private final List<Letter> letters;
  private final String text;
  private final List<Invocation> found;
  private final List<String> hereDocuments = new ArrayList<>();
  private int depth;
  private int at;

  private ShellLexer(List<Letter> letters, int depth, List<Invocation> found) {
    this.letters = letters;
    this.text = new ShellWord(letters, letters, List.of(), List.of()).text();
    this.depth = depth;
    this.found = found;
  }

  static List<Invocation> invocationsIn(String text) {
    List<Invocation> found = new ArrayList<>();
    List<Letter> letters =
        IntStream.range(0, text.length())
            .mapToObj(at -> new Letter(text.charAt(at), at, at + 1))
            .toList();
    new ShellLexer(letters, 0, found).readUpTo('\0');
    return found;
  }

  private void readUpTo(char closer) {
    List<ShellWord> words = new ArrayList<>();
    List<ShellWord> written = new ArrayList<>();
    List<ShellWord> read = new ArrayList<>();
    Matcher redirection = REDIRECTION.matcher(text);
    int open = 0;
    while (at < text.length()
        && (closer == 0 || text.charAt(at) != closer || (open > 0 && isAt(")")))) {
      if (isAt(" \t") || text.startsWith("\\\n", at)) {
        at += isAt("\\") ? 2 : 1;
      } else if (isAt("#")) {
        at = endOfLine();
      } else if (redirection.region(at, text.length()).lookingAt()) {
        at = redirection.end();
        redirect(redirection.group(1), word(closer), written, read);
      } else if (isAt(";&|()\n<>")) {
        end(words, written, read);
        open += isAt("(") ? 1 : isAt(")") && open > 0 ? -1 : 0;
        if (text.charAt(at++) == '\n') {
          skipHereDocuments();
        }
      } else {
        words.add(word(closer));
      }
    }
    end(words, written, read);
  }

  private void redirect(
      String operator, ShellWord target, List<ShellWord> written, List<ShellWord> read) {
    if (operator.matches("<<-?")) {
      hereDocuments.add(target.text());
    } else if (!target.text().matches(operator.endsWith("&") ? "\\d*|-" : "")) {
      (operator.contains(">") ? written : read).add(target);
    }
  }

  private void end(List<ShellWord> words, List<ShellWord> written, List<ShellWord> read) {
    if (!words.isEmpty() || !written.isEmpty()) {
      Invocation invocation = Invocation.of(words, written, read, depth > 0);
      found.add(invocation);
      if (invocation.isScript() && depth < DEEPEST) {
        new ShellLexer(words.get(invocation.program()).letters(), depth + 1, found).readUpTo('\0');
      }
    }
    List.of(words, written, read).forEach(List::clear);
  }

  private void skipHereDocuments() {
    while (!hereDocuments.isEmpty() && at < text.length()) {
      if (text.substring(at, endOfLine()).strip().equals(hereDocuments.get(0))) {
        hereDocuments.remove(0);
      }
      at = Math.min(text.length(), endOfLine() + 1);
    }
  }

  private ShellWord word(char closer) {
    int start = at;
    List<Letter> value = new ArrayList<>();
    char quote = 0;
    while (at < text.length()) {
      char next = text.charAt(at);
      if (quote == 0 && (isAt(" \t\n;&|()<>") || (next == closer && next == '`'))) {
        break;
      } else if (quote == 0 ? isAt("'\"") : next == quote) {
        quote = quote == 0 ? next : 0;
        at++;
      } else if (next == '\\' && escapes(quote)) {
        Letter escaped = letters.get(at + 1);
        if (escaped.value() != '\n') {
          value.add(new Letter(escaped.value(), letters.get(at).start(), escaped.end()));
        }
        at += 2;
      } else {
        int from = at;
        skipLetterOrExpansion(quote != '\'' && depth < DEEPEST);
        value.addAll(letters.subList(from, at));
      }
    }
    // Without its blank, the word before could become the number of a redirection.
    return new ShellWord(
        letters.subList(start, at), value, isAt("<>") ? List.of() : blank(start - 1), blank(at));
  }

  private boolean escapes(char quote) {
    return at + 1 < text.length()
        && (quote == 0 || (quote == '"' && "$`\"\\\n".indexOf(text.charAt(at + 1)) >= 0));
  }

  private void skipLetterOrExpansion(boolean expands) {
    if (expands && (text.startsWith("$(", at) || isAt("`"))) {
      char closer = isAt("`") ? '`' : ')';
      at += isAt("`") ? 1 : 2;
      depth++;
      readUpTo(closer);
      depth--;
    } else if (expands && text.startsWith("${", at)) {
      at = Math.max(at, text.indexOf('}', at));
    }
    at = Math.min(text.length(), at + 1);
  }

  private List<Letter> blank(int index) {
    return text.startsWith(" ", index) ? letters.subList(index, index + 1) : List.of();
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  private boolean isAt(String any) {
    return at < text.length() && any.indexOf(text.charAt(at)) >= 0;
  }
}
