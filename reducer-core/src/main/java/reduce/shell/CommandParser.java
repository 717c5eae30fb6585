package reduce.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the part of the shell's grammar that can be run without a shell. */
final class CommandParser {
  private static final Pattern OPERATOR =
      Pattern.compile("&&|\\|(?![|&])|2>&(?=1)|2?>(?![>&|])|<(?![<&>])");
  static final Pattern SETTING = Pattern.compile("[A-Za-z_]\\w*=.*", Pattern.DOTALL);
  private static final String SPECIAL = "|&;<>()$`*?[{\n";
  private static final Set<String> SHELL_WORDS =
      Set.of("!", ".", "cd", "command", "eval", "exec", "exit", "export", "set", "ulimit", "unset");

  private final String line;
  private final List<Stage> stages = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final List<Stage.Redirection> redirections = new ArrayList<>();
  private int position;
  private boolean needsShell;

  private CommandParser(String line) {
    this.line = line;
  }

  static Command parse(String line) {
    CommandParser parser = new CommandParser(line);
    parser.readStages();
    return new Command(
        parser.needsShell
            ? List.of(Stage.of(List.of("sh", "-c", line)))
            : List.copyOf(parser.stages));
  }

  static Stage stage(List<String> words, List<Stage.Redirection> redirections, boolean piped) {
    List<String> settings = words.stream().takeWhile(SETTING.asMatchPredicate()).toList();
    if (settings.size() == words.size()) {
      throw new IllegalArgumentException("a program is missing from the command");
    }
    List<String> rest = List.copyOf(words.subList(settings.size(), words.size()));
    return new Stage(settings, rest, List.copyOf(redirections), piped);
  }

  private void readStages() {
    while (skipBlanks() && !needsShell) {
      Matcher operator = OPERATOR.matcher(line).region(position, line.length());
      if (!operator.lookingAt()) {
        words.add(word());
        needsShell |= SHELL_WORDS.contains(words.get(0));
        continue;
      }
      position = operator.end();
      if (operator.group().equals("|") || operator.group().equals("&&")) {
        endStage(operator.group().equals("|"));
      } else if (skipBlanks()) {
        redirections.add(new Stage.Redirection(operator.group(), word()));
      } else {
        throw new IllegalArgumentException("a file is missing after " + operator.group());
      }
    }
    if (!needsShell) {
      endStage(false);
    }
  }

  private void endStage(boolean piped) {
    stages.add(stage(words, redirections, piped));
    words.clear();
    redirections.clear();
  }

  /** Moves to the next word or operator, and says whether there is one. */
  private boolean skipBlanks() {
    while (position < line.length()) {
      char next = line.charAt(position);
      if (line.startsWith("\\\n", position)) {
        position += 2;
      } else if (next == ' ' || next == '\t' || (next == '\n' && words.isEmpty())) {
        position++;
      } else {
        return true;
      }
    }
    return false;
  }

  private String word() {
    needsShell |= "#~<>|&".indexOf(line.charAt(position)) >= 0 || line.startsWith("1>", position);
    StringBuilder word = new StringBuilder();
    while (position < line.length() && " \t<>|&".indexOf(line.charAt(position)) < 0) {
      char next = line.charAt(position++);
      if (next == '\'' || next == '"') {
        readQuoted(next, word);
      } else if (next == '\\' && position < line.length()) {
        readEscaped(word);
      } else {
        needsShell |= SPECIAL.indexOf(next) >= 0;
        word.append(next);
      }
    }
    return word.toString();
  }

  private void readQuoted(char quote, StringBuilder word) {
    while (position < line.length()) {
      char next = line.charAt(position++);
      if (next == quote) {
        return;
      }
      boolean escapes = position < line.length() && "$`\"\\\n".indexOf(line.charAt(position)) >= 0;
      if (quote == '"' && next == '\\' && escapes) {
        readEscaped(word);
      } else {
        needsShell |= quote == '"' && (next == '$' || next == '`');
        word.append(next);
      }
    }
    throw new IllegalArgumentException("the command has a " + quote + " that is never closed");
  }

  private void readEscaped(StringBuilder word) {
    char escaped = line.charAt(position++);
    if (escaped != '\n') {
      word.append(escaped);
    }
  }
}
