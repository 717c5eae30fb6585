package reduce.shell;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out the paths that words stand for, with no shell. What cannot be known keeps a {@code $},
 * and a variable with several values has the one that may lead out of the working directory.
 */
final class Variables {
  private static final Pattern EXPANSION =
      Pattern.compile(
          "\\$(\\d|\\w+|\\$)|\\$\\{(\\w+)([^}]*)}|\\$\\((?:[^()]++|\\([^()]*+\\))*+\\)|`[^`]*`");

  private final Map<String, String> values;

  Variables(List<Invocation> invocations, Map<String, String> environment) {
    values = new HashMap<>(environment);
    // Each call has its scratch directory in these.
    values.putAll(Map.of("PWD", ".", "OLDPWD", ".", "TMPDIR", ".", "$", "pid", "RANDOM", "n"));
    // A function's definition reads as a call with no arguments.
    Set<String> functions = new HashSet<>();
    for (Invocation invocation : invocations) {
      invocation.settings().forEach(word -> set(word.text().split("=", 2)[0], word.value()));
      List<ShellWord> arguments = invocation.arguments();
      if (arguments.isEmpty()) {
        functions.add(invocation.name());
      }
      for (int at = 0; at < arguments.size(); at++) {
        if (invocation.isScript()) {
          set(String.valueOf(at), arguments.get(at));
        } else if (functions.contains(invocation.name())) {
          set(String.valueOf(at + 1), arguments.get(at));
        } else if (invocation.name().equals("for") && at > 1) {
          set(arguments.get(0).text(), arguments.get(at));
        }
      }
    }
  }

  /** Whether an expanded path may start anywhere but in the working directory. */
  static boolean isRooted(String path) {
    return path.matches("(?s)[/~$].*");
  }

  private void set(String name, ShellWord value) {
    values.merge(name, expand(value.text()), (old, other) -> isRooted(old) ? old : other);
  }

  String expand(String word) {
    return EXPANSION
        .matcher(word.replaceFirst("^~(?=/|$)", "\\${HOME}"))
        .replaceAll(expansion -> Matcher.quoteReplacement(valueOf(expansion)));
  }

  private String valueOf(MatchResult expansion) {
    String text = expansion.group();
    String label = text.replaceAll("^\\W+|\\W+$", "").replaceAll("[^\\w.]+", "_");
    String name =
        requireNonNullElse(expansion.group(1), requireNonNullElse(expansion.group(2), ""));
    String operator = requireNonNullElse(expansion.group(3), "");
    String value = values.get(name);
    if (value != null && operator.matches("(?::?[-=?].*)?")) {
      return value;
    } else if (value != null && operator.matches("[%#].*")) {
      return operator.equals("##*/") ? label : value + label;
    } else if (operator.matches(":?[-=].+")) {
      return expand(operator.replaceFirst(":?.", ""));
    } else if (text.matches("(?:\\$\\(|`)(?:pwd|dirname \"?@@\"?).")) {
      return ".";
    }
    return text.matches("(?s)(?:\\$\\(|`)(?:\\(|mktemp|basename|realpath \"?@@).*")
        ? label
        : "$" + label;
  }
}
