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
 * @param suite the tool at fault, whose suite the test is for
 * @param suffix that of the result
 * @param function one that the output must have
 */
public record LitSteps(
    Toolbox toolbox,
    Tool suite,
    String suffix,
    String code,
    Optional<LitOutput.Function> function) {
  /** The test's own suffix. A suite passes over a file whose suffix it does not know. */
  public String suffixFor(Command command) {
    List<String> known = suite.litSuffixes();
    return known.isEmpty()
            || known.contains(suffix)
            || !toolOf(command.readingStage()).compilesSource()
        ? suffix
        : known.get(0);
  }

  /**
   * The test's directives, without their comment marks.
   *
   * @param assembling the command that makes the tool's input of the test's text, if one must
   * @param input what stands for that text, or for a file beside the test
   */
  public List<String> of(Command given, Optional<Command> assembling, String input) {
    Command command = suffixFor(given).equals(suffix) ? given : withLanguage(given);
    Command whole =
        withExplicitOutputs(
            withoutNeedlessAssembler(
                assembling.map(first -> joined(first, command)).orElse(command)));
    Command named = withLitFiles(whole, input);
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
    List<String> lines = new ArrayList<>();
    List<String> features = suite.litFeatures(List.of(String.join(" ", runs).split(" ")), code);
    if (!features.isEmpty()) {
      lines.add("REQUIRES: " + String.join(", ", features));
    }
    runs.forEach(run -> lines.add("RUN: " + run));
    named.stages().stream()
        .filter(stage -> !toolOf(stage).isValidator())
        .reduce((earlier, later) -> later)
        .ifPresent(writer -> lines.addAll(toolOf(writer).litChecks(outputOf(writer))));
    return lines;
  }

  /** Tells the compiler the language that the result's own suffix stood for. */
  private Command withLanguage(Command command) {
    Stage reader = command.readingStage();
    List<String> words = new ArrayList<>(reader.words());
    if (!words.contains("-x")) {
      words.addAll(
          Math.max(1, words.indexOf(Command.INPUT)), toolOf(reader).flagsForSuffix(suffix));
    }
    return command.with(command.reader().orElse(0), reader.withWords(words));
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
      Optional<String> ending = toolOf(stage).outputSuffix(stage.arguments());
      Optional<Stage> next = explicit.stages().stream().skip(index + 1L).findFirst();
      if (ending.isEmpty()
          || !stage.outputs().isEmpty()
          || (stage.piped() && !toolOf(next.orElseThrow()).isValidator())) {
        continue;
      }
      String file =
          next.stream()
              .flatMap(Stage::operands)
              .filter(word -> word.endsWith(ending.get()))
              .findFirst()
              .orElse("out" + ending.get());
      explicit =
          explicit.with(
              index,
              stage
                  .withoutOutput()
                  .plus(List.of(toolOf(stage).outputFlag(stage.arguments()), file)));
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

  /** Each output is {@code %t} with its suffix. */
  private static Command withLitFiles(Command command, String input) {
    Command named = command.mapOperands(word -> word.replace("%", "%%"));
    Set<String> taken = new HashSet<>();
    for (String output : named.outputs()) {
      String suffix = output.replaceFirst("^[^.]*", "");
      named =
          named.replacing(
              output, taken.add(suffix) && !suffix.isEmpty() ? "%t" + suffix : "%t." + output);
    }
    return named.mapOperands(word -> word.replace(Command.INPUT, input));
  }
}
