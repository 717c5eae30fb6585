package reduce.workflow.kinds;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What was copied from a terminal: commands after their prompts, and what each printed. */
final class Transcript {
  private static final Pattern PROMPT =
      Pattern.compile(
          "(?m)^(?:[\\w.@:~/()\\[\\]-][\\w.@:~/()\\[\\] -]{0,80})?\\$ (.*)\\n?|^[%>#] (cat .*)\\n");
  private static final Pattern HEREDOC = Pattern.compile("<<-? *['\"]?(\\w+)");
  private static final Pattern SHOWN = Pattern.compile("^cat\\b.*\\w\\.(\\w+)");

  private Transcript() {}

  /** The text between the prompts. What {@code cat} shows is labelled with its file's suffix. */
  static List<Markdown.CodeBlock> split(Markdown.CodeBlock block) {
    String text = block.text();
    List<MatchResult> prompts =
        text.contains("$ ") || text.contains(" cat ")
            ? PROMPT.matcher(text).results().toList()
            : List.of();
    List<Markdown.CodeBlock> parts = new ArrayList<>();
    int start = 0;
    int line = block.line();
    String command = "";
    for (int at = 0; at <= prompts.size(); at++) {
      String printed =
          text.substring(start, at < prompts.size() ? prompts.get(at).start() : text.length());
      Matcher shown = SHOWN.matcher(command);
      parts.add(
          new Markdown.CodeBlock(
              line,
              shown.find() ? shown.group(1) : at == 0 ? block.label() : "output",
              beforeEndOfHeredoc(command, printed)));
      if (at < prompts.size()) {
        MatchResult prompt = prompts.get(at);
        command = requireNonNullElse(prompt.group(1), prompt.group(2));
        line += (int) printed.lines().count() + 1;
        start = prompt.end();
      }
    }
    return parts;
  }

  private static String beforeEndOfHeredoc(String command, String printed) {
    Matcher heredoc = HEREDOC.matcher(command);
    return heredoc.find() ? printed.split("(?m)^" + heredoc.group(1) + "$", 2)[0] : printed;
  }
}
