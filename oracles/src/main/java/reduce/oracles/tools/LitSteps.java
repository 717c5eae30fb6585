package reduce.oracles.tools;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.oracles.host.Toolbox;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * Turns a command into the lines of a regression test, as the failing project writes its own.
 *
 * @param function one that the output must have
 */
public record LitSteps(Toolbox toolbox, Optional<LitOutput.Function> function) {
  /**
   * The test's directives, without their comment marks.
   *
   * @param assembling the command that makes the tool's input of the test's text, if one must
   */
  public List<String> of(Command command, Optional<Command> assembling) {
    Command whole =
        withExplicitOutputs(
            withoutNeedlessAssembler(
                assembling.map(first -> joined(first, command)).orElse(command)));
    Command named = withLitFiles(whole);
    List<String> runs = new ArrayList<>();
    String pipe = "";
    for (Stage stage : named.stages()) {
      Tool tool = toolOf(stage);
      String step =
          pipe + (stage.environment().isEmpty() ? "" : "env ") + stage.render(programOf(stage));
      pipe = stage.piped() ? step + " | " : "";
      if (!stage.piped()) {
        runs.addAll(tool.litSteps(step, stage.outputs().stream().findFirst()));
      }
    }
    if (named.stages().size() == 2 && toolOf(named.stages().get(1)).isValidator()) {
      runs = toolOf(named.stages().get(0)).litStepsWithValidator(runs);
    }
    List<String> lines = new ArrayList<>(runs.stream().map(run -> "RUN: " + run).toList());
    named.stages().stream()
        .filter(stage -> !toolOf(stage).isValidator())
        .reduce((earlier, later) -> later)
        .ifPresent(writer -> lines.addAll(toolOf(writer).litChecks(outputOf(writer))));
    return lines;
  }

  private Tool toolOf(Stage stage) {
    return toolbox.toolOf(stage.program());
  }

  private LitOutput outputOf(Stage writer) {
    Stage bare = writer.withoutOutput();
    List<String> words =
        bare.words().stream()
            .filter(word -> !word.matches("-S|--?filetype=.*|-disable-output"))
            .toList();
    return new LitOutput(
        writer.outputs().stream().reduce((earlier, later) -> later).orElse(""),
        writer.arguments(),
        (writer.environment().isEmpty() ? "" : "env ")
            + bare.withWords(words).render(toolOf(writer).name()),
        function);
  }

  /** Each suite has its tools under their plain names. */
  private String programOf(Stage stage) {
    Tool tool = toolOf(stage);
    return tool.litProgram(stage.program(), stage.arguments())
        .orElse(Command.quote(tool.name().replaceFirst("-\\d+$", "")));
  }

  private static Command joined(Command assembling, Command command) {
    Stream<Stage> later =
        command
            .mapOperands(word -> word.replace(Command.INPUT, assembling.outputs().get(0)))
            .stages()
            .stream();
    return new Command(Stream.concat(assembling.stages().stream(), later).toList());
  }

  /** Some suites, such as clspv's, build no llvm-as. */
  private Command withoutNeedlessAssembler(Command command) {
    List<Stage> stages = command.stages();
    boolean isNeedless =
        stages.size() > 1
            && toolOf(stages.get(0)).name().equals("llvm-as")
            && stages.get(0).outputs().size() == 1
            && toolOf(stages.get(1)).readsIrText();
    return isNeedless
        ? command.slice(1, stages.size()).replacing(stages.get(0).outputs().get(0), Command.INPUT)
        : command;
  }

  /** Gives each known tool a file to write, for it would write beside the test, or into a pipe. */
  private Command withExplicitOutputs(Command command) {
    Command explicit = command;
    for (int index = 0; index < command.stages().size(); index++) {
      Stage stage = explicit.stages().get(index);
      Optional<String> suffix = toolOf(stage).outputSuffix(stage.arguments());
      Optional<Stage> next = explicit.stages().stream().skip(index + 1L).findFirst();
      if (suffix.isEmpty()
          || !stage.outputs().isEmpty()
          || (stage.piped() && !toolOf(next.orElseThrow()).isValidator())) {
        continue;
      }
      String file =
          next.stream()
              .flatMap(Stage::operands)
              .filter(word -> word.endsWith(suffix.get()))
              .findFirst()
              .orElse("out" + suffix.get());
      explicit = explicit.with(index, stage.withoutOutput().plus(List.of("-o", file)));
      if (stage.piped()) {
        Stage validator = next.orElseThrow();
        explicit =
            explicit.with(
                index + 1,
                validator
                    .withWords(validator.words().stream().filter(not("-"::equals)).toList())
                    .plus(List.of(file)));
      }
    }
    return explicit;
  }

  /** The input is {@code %s}, and each output {@code %t} with its suffix. */
  private static Command withLitFiles(Command command) {
    Command named = command.mapOperands(word -> word.replace("%", "%%"));
    Set<String> taken = new HashSet<>();
    for (String output : named.outputs()) {
      String suffix = output.replaceFirst("^[^.]*", "");
      named =
          named.replacing(
              output, taken.add(suffix) && !suffix.isEmpty() ? "%t" + suffix : "%t." + output);
    }
    return named.mapOperands(word -> word.replace(Command.INPUT, "%s"));
  }
}
