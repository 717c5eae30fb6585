package reduce.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.engine.Verdict;
import reduce.oracles.Criteria;
import reduce.oracles.Refusal;
import reduce.oracles.judge.Encoder;
import reduce.oracles.judge.Goal;
import reduce.oracles.judge.Judge;
import reduce.oracles.judge.Regex;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.process.Workspace;
import reduce.oracles.source.SourceFlags;

/**
 * What it takes to run the user's commands on one input.
 *
 * @param judge takes any failure that matches the regex, with no limit of time but the user's
 * @param command the failing command or the test script; null if the user has named neither
 */
record Harness(
    Input input,
    Criteria criteria,
    Scratch scratch,
    Judge judge,
    @Nullable Command command,
    @Nullable Command passesOn) {
  /**
   * Reads the user's commands, and checks that their programs exist.
   *
   * @param paths the ways in which a command may name the input
   */
  static Harness of(
      Input input, List<String> paths, Criteria criteria, Request request, Scratch scratch) {
    boolean isScript = !criteria.test().isEmpty();
    Path directory = request.directory();
    Command command =
        isScript
            ? scriptCommand(criteria.test(), directory)
            : located(criteria.command(), paths, input);
    Command passesOn = located(criteria.passesOn(), paths, input);
    Stream.of(command, passesOn)
        .flatMap(each -> each == null ? Stream.empty() : each.stages().stream())
        .forEach(stage -> Programs.of(stage, directory));
    boolean isIr = input.format().isIr();
    Workspace workspace =
        new Workspace(
            directory,
            isScript ? input.name() : input.plainName(),
            isIr ? Map.of() : Map.of("CPATH", includePath(input)),
            isScript ? scriptText(requireNonNull(command), directory) : "");
    Limits limits =
        new Limits(
            Objects.requireNonNullElse(criteria.timeout(), Limits.NONE.time()),
            Objects.requireNonNullElseGet(
                criteria.memoryBytes(), () -> Limits.memoryShare(request.jobs())));
    Goal goal =
        new Goal(criteria.regex() == null ? null : new Regex(criteria.regex()), null, isScript);
    UnaryOperator<Command> extraFlags =
        isIr ? UnaryOperator.identity() : new SourceFlags(input.home());
    Judge judge =
        new Judge(
            new Runner(scratch, workspace), limits, Encoder.PLAIN, extraFlags, goal, 1, List.of());
    return new Harness(input, criteria, scratch, judge, command, passesOn);
  }

  static Harness of(Request request, Scratch scratch) {
    Input input = Input.read(request.input(), request.home());
    List<String> paths =
        List.of(
            request.input().toAbsolutePath().toString(),
            request.input().toString(),
            "./" + input.name(),
            input.name());
    return of(input, paths, request.criteria(), request, scratch);
  }

  /** Runs a command on the original. */
  Trial tryOriginal(Command attempt, Limits limits) throws InterruptedException {
    return new Trial(
        attempt,
        input.bytes(),
        judge.runner().run(judge.extraFlags().apply(attempt), input.bytes(), limits));
  }

  /** Whether a run of the original fails as the user has asked. */
  boolean failsAsAsked(Trial trial) {
    Goal goal = judge.goal();
    if (criteria.timeout() != null
        && !goal.isScript()
        && trial.run().ending() == Run.Ending.OUT_OF_TIME) {
      goal = goal.holding(trial.diagnosis().signature());
    }
    return goal.verdict(trial.command(), trial.run()) instanceof Verdict.SameFailure;
  }

  private static @Nullable Command located(
      @Nullable Command command, List<String> paths, Input input) {
    if (command == null) {
      return null;
    }
    Command located = command;
    for (String path : paths) {
      located = located.replacing(path, Command.INPUT);
    }
    if (located.reader().isEmpty()) {
      throw Refusal.badInput(
          "the command never reads "
              + input.name()
              + "; write @@ where the file goes:\n  "
              + command);
    }
    // A tool that is given no output names it after its input, which will be in the scratch folder.
    String stem = input.name().replaceFirst("\\.\\w+$", "");
    String plainStem = input.plainName().replaceFirst("\\.\\w+$", "");
    return located
        .mapOperands(
            word ->
                word.endsWith("/" + stem + ".spv") || word.equals(stem + ".spv")
                    ? plainStem + ".spv"
                    : word)
        .withBareOutputs();
  }

  private static Command scriptCommand(List<String> test, Path directory) {
    List<String> words = new ArrayList<>(test);
    if (!test.get(0).contains("/") && Files.exists(directory.resolve(test.get(0)))) {
      words.set(0, "./" + test.get(0));
    }
    words.add(Command.INPUT);
    return new Command(List.of(Stage.of(words)));
  }

  private static String scriptText(Command script, Path directory) {
    Path file = Programs.of(script.stages().get(0), directory);
    try (InputStream text = Files.newInputStream(file)) {
      return new String(text.readNBytes(1 << 16), UTF_8) + "\n";
    } catch (IOException e) {
      throw Refusal.badInput("cannot read " + file + ": " + e.getMessage());
    }
  }

  private static String includePath(Input input) {
    String inherited = System.getenv("CPATH");
    return input.home().toAbsolutePath()
        + (inherited == null ? "" : File.pathSeparator + inherited);
  }
}
