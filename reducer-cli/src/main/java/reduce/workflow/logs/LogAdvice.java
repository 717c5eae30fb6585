package reduce.workflow.logs;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.shell.Stage;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;

/** Turns the failed steps of a log into command lines for reduce. It runs none of them. */
public record LogAdvice(Host host, InputKinds kinds) {
  private static final int MOST_SHOWN = 10;
  private static final int LONGEST_LINE = 1 << 17;
  private static final Pattern WORD = Pattern.compile("[^\\s'\";]+");
  private static final Pattern CHANGE_OF_DIRECTORY =
      Pattern.compile("^(?:: && )?(cd .+?) (?:&&|;) ");

  /** A compiler's command from a log, with {@code @@} for its input. */
  private record Call(Path directory, String input, Command command) {
    Path file() {
      return directory.resolve(input).normalize();
    }
  }

  /**
   * Ends the run with the lines that reduce a log's failures, if a text is such a log.
   *
   * @param home the directory that the log is in
   */
  public void offerFor(String name, String text, Path home) {
    List<FailedStep> steps = BuildLog.failedStepsIn(text, this::namesTool);
    Map<Path, Call> calls = new LinkedHashMap<>();
    for (FailedStep step : steps) {
      callOf(step, home).ifPresent(call -> calls.putIfAbsent(call.file(), call));
    }
    List<Call> present = calls.values().stream().filter(call -> Files.exists(call.file())).toList();
    if (!present.isEmpty()) {
      throw UserError.badInput(
          "%s is a log with %s. Nothing in a log is run, so check %s and then run it:%s"
              .formatted(
                  name,
                  Words.count(present.size(), "failing command"),
                  present.size() == 1 ? "this line" : "each line",
                  linesFor(present)));
    } else if (!calls.isEmpty()) {
      throw UserError.badInput(
          "%s is a log of a failing command whose input is not here. With that file, this reduces it:%s\nIf the file is a temporary one, run the program again: reduce capture -- PROGRAM"
              .formatted(name, linesFor(List.copyOf(calls.values()))));
    } else if (!steps.isEmpty()) {
      throw UserError.badInput(
          name
              + " is the log of a failure, but shows no failing command of a tool that reduce knows. To get the command, run the build again: reduce capture -- PROGRAM");
    }
  }

  private String linesFor(List<Call> calls) {
    String lines =
        calls.stream()
            .limit(MOST_SHOWN)
            .map(call -> "\n  " + Printable.line(lineFor(call)))
            .collect(joining());
    return calls.size() <= MOST_SHOWN
        ? lines
        : lines + "\nFor all of them, run the build again: reduce capture -- PROGRAM";
  }

  private String lineFor(Call call) {
    boolean isHere = call.directory().normalize().equals(host.directory().normalize());
    return (isHere ? "" : "cd " + Command.quote(call.directory().toString()) + " && ")
        + "reduce "
        + Command.quote(call.input())
        + " --command "
        + Command.quote(call.command().toString());
  }

  private boolean namesTool(String line) {
    return line.length() <= LONGEST_LINE
        && WORD.matcher(line).results().map(MatchResult::group).anyMatch(host.toolbox()::knows);
  }

  /**
   * A relative path starts where the log says, or else beside the log, as in clang's reproducer.
   */
  private Optional<Call> callOf(FailedStep step, Path home) {
    List<Call> calls =
        step.lines().stream()
            .filter(this::namesTool)
            .flatMap(
                line ->
                    Stream.of(host.directory(), home)
                        .flatMap(start -> callIn(line, start, step.directory()).stream()))
            .toList();
    return calls.stream()
        .filter(call -> Files.exists(call.file()))
        .findFirst()
        .or(() -> calls.stream().findFirst());
  }

  private Optional<Call> callIn(String line, Path start, String entered) {
    try {
      Path directory = start.resolve(entered);
      Matcher cd = CHANGE_OF_DIRECTORY.matcher(line);
      boolean changes = cd.find();
      if (changes) {
        List<String> words = Command.parse("_" + cd.group(1)).stages().get(0).words();
        directory = directory.resolve(words.get(words.size() - 1));
      }
      String rest = line.substring(changes ? cd.end() : 0).replaceAll("^: && | && :$", "");
      return callOf(Command.parse(rest), directory);
    } catch (IllegalArgumentException noCommand) {
      return Optional.empty();
    }
  }

  /** The build's own stages before and after the tools, such as FileCheck, are left out. */
  private Optional<Call> callOf(Command whole, Path directory) {
    List<Stage> stages = whole.stages().stream().map(this::withoutLauncher).toList();
    int[] known =
        IntStream.range(0, stages.size())
            .filter(at -> host.toolbox().knows(stages.get(at).program()))
            .toArray();
    if (known.length == 0) {
      return Optional.empty();
    }
    int first = known[0];
    while (first > 0 && feeds(stages.get(first - 1), stages.get(first))) {
      first--;
    }
    Command command = new Command(stages).slice(first, known[known.length - 1] + 1);
    List<String> operands =
        command
            .slice(0, 1)
            .mentions()
            .filter(word -> word.flag().isEmpty() && !word.path().startsWith("-"))
            .map(Mention::path)
            .filter(kinds::hasKnownSuffix)
            .toList();
    return kinds
        .likeliestInput(operands, host.toolOf(command.stages().get(0)))
        .map(input -> new Call(directory, input, command.replacing(input, Command.INPUT)));
  }

  private static boolean feeds(Stage earlier, Stage later) {
    return earlier.piped() || earlier.outputs().stream().anyMatch(later::mentions);
  }

  private Stage withoutLauncher(Stage stage) {
    boolean isLaunched =
        stage.program().matches("(?:.*/)?(?:s?ccache|distcc)") && stage.words().size() > 1;
    return isLaunched ? stage.withWords(stage.arguments()) : stage;
  }
}
