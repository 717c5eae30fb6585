package reduce.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One program of a command.
 *
 * @param environment its {@code NAME=value} prefixes
 * @param words the program and its arguments
 * @param redirections its redirections, in order
 * @param piped whether the next stage reads its standard output
 */
public record Stage(
    List<String> environment, List<String> words, List<Redirection> redirections, boolean piped) {
  /** One of {@code <}, {@code >} and {@code 2>}, and a file; or {@code 2>&} and {@code 1}. */
  public record Redirection(String operator, String target) {}

  /** A stage with nothing but words. */
  public static Stage of(List<String> words) {
    return new Stage(List.of(), List.copyOf(words), List.of(), false);
  }

  /** The first word. */
  public String program() {
    return words.get(0);
  }

  /** The words after the first. */
  public List<String> arguments() {
    return words.subList(1, words.size());
  }

  /** The {@code NAME=value} words that follow the program, if that is {@code env}. */
  public List<String> settingsAfterEnv() {
    return program().matches("(?:.*/)?env")
        ? arguments().stream().takeWhile(CommandParser.SETTING.asMatchPredicate()).toList()
        : List.of();
  }

  /** Whether the stage hands a line of text to the shell. */
  public boolean isShell() {
    return words.size() == 3 && program().equals("sh") && words.get(1).equals("-c");
  }

  /** Whether one of its operands is a line for any shell, also behind a launcher. */
  boolean isShellText(String operand) {
    int at = words.indexOf(operand);
    return at >= 2
        && words.get(at - 1).matches("-[a-z]*c")
        && words.subList(0, at).stream().anyMatch(word -> word.matches("(?:.*/)?(?:ba|da|z)?sh"));
  }

  /** The target of the last redirection with this operator. */
  public Optional<String> redirected(String operator) {
    return redirections.stream()
        .filter(redirection -> redirection.operator().equals(operator))
        .map(Redirection::target)
        .reduce((earlier, later) -> later);
  }

  /** Whether a path is among the stage's operands. */
  public boolean mentions(String path) {
    return operands().anyMatch(Mention.patternOf(path).asPredicate());
  }

  /** The arguments and the targets of redirections. */
  public Stream<String> operands() {
    return Stream.concat(arguments().stream(), redirections.stream().map(Redirection::target));
  }

  /** The files that the stage is told to write. */
  public List<String> outputs() {
    return Target.outputsOf(invocations());
  }

  /** The outputs, and besides them the logs, reports and copies that the stage is told to write. */
  public List<String> written() {
    return invocations().stream()
        .flatMap(invocation -> Target.allOf(invocation).stream())
        .filter(target -> target.kind() != Target.Kind.CHANGED)
        .map(target -> target.path().text())
        .toList();
  }

  private List<Invocation> invocations() {
    return ShellLexer.invocationsIn(render(Command.quote(program())));
  }

  /** The same stage with other words. */
  public Stage withWords(List<String> others) {
    return new Stage(environment, List.copyOf(others), redirections, piped);
  }

  /** The same stage with no {@code -o}, and with its output going to no file or pipe. */
  public Stage withoutOutput() {
    List<String> kept = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      if (words.get(at).matches("--?o|--output|-F[oc]")) {
        at++;
      } else if (!words.get(at).matches("(?:--?o|--output)=.*")) {
        kept.add(words.get(at));
      }
    }
    return new Stage(
        environment,
        List.copyOf(kept),
        redirections.stream().filter(each -> each.operator().equals("<")).toList(),
        false);
  }

  /** The same stage with another program. */
  public Stage withProgram(String other) {
    return withWords(Stream.concat(Stream.of(other), arguments().stream()).toList());
  }

  /** The same stage with one more redirection. */
  public Stage redirecting(String operator, String target) {
    return new Stage(
        environment,
        words,
        Stream.concat(redirections.stream(), Stream.of(new Redirection(operator, target))).toList(),
        piped);
  }

  /** The same stage with other {@code NAME=value} prefixes. */
  public Stage withEnvironment(List<String> others) {
    return new Stage(List.copyOf(others), words, redirections, piped);
  }

  /** The same stage with more arguments at its end. */
  public Stage plus(List<String> more) {
    return withWords(Stream.concat(words.stream(), more.stream()).toList());
  }

  /** The same stage with each operand rewritten. */
  public Stage mapOperands(UnaryOperator<String> rewrite) {
    return new Stage(
        environment,
        Stream.concat(Stream.of(program()), arguments().stream().map(rewrite)).toList(),
        redirections.stream()
            .map(old -> new Redirection(old.operator(), rewrite.apply(old.target())))
            .toList(),
        piped);
  }

  /** The stage as a shell command, with raw text in the place of its program. */
  public String render(String programText) {
    List<String> parts = new ArrayList<>();
    for (String setting : environment) {
      int value = setting.indexOf('=') + 1;
      parts.add(setting.substring(0, value) + Command.quote(setting.substring(value)));
    }
    parts.add(programText);
    arguments().forEach(argument -> parts.add(Command.quote(argument)));
    for (Redirection redirection : redirections) {
      parts.add(redirection.operator() + Command.quote(redirection.target()));
    }
    return String.join(" ", parts);
  }
}
