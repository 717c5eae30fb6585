package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.spi.Tool;

/** Turns a command into the {@code RUN:} lines of a regression test. */
public final class LitSteps {
  private LitSteps() {}

  /**
   * The steps, with each tool under its plain name, as its own test suite has it.
   *
   * @param readsBitcode whether the test's text has to be assembled first
   */
  public static List<String> of(Command command, boolean readsBitcode) {
    Command explicit = withExplicitOutputs(command);
    Command named = explicit.mapOperands(word -> word.replace("%", "%%"));
    for (Stage stage : explicit.stages()) {
      for (String output : stage.outputs()) {
        named = named.replacing(output.replace("%", "%%"), "%t." + output.replace("%", "%%"));
      }
    }
    String input = readsBitcode ? "%t.bc" : "%s";
    List<String> steps = new ArrayList<>(readsBitcode ? List.of("llvm-as %s -o %t.bc") : List.of());
    String pipe = "";
    for (Stage stage : named.mapOperands(word -> word.replace(Command.INPUT, input)).stages()) {
      Tool tool = Toolbox.toolOf(stage.program());
      String step =
          pipe
              + (stage.environment().isEmpty() ? "" : "env ")
              + stage.render(Command.quote(tool.name()));
      pipe = stage.piped() ? step + " | " : "";
      if (!stage.piped()) {
        steps.addAll(tool.litSteps(step, stage.outputs().stream().findFirst()));
      }
    }
    return steps;
  }

  /** Gives a known compiler that has no {@code -o} one, or it would write beside the test. */
  private static Command withExplicitOutputs(Command command) {
    Command explicit = command;
    for (int index = 0; index < command.stages().size(); index++) {
      Stage stage = command.stages().get(index);
      Tool tool = Toolbox.toolOf(stage.program());
      boolean writesSpirv = tool instanceof LlvmSpirv || tool instanceof Clspv;
      if (writesSpirv
          && !stage.piped()
          && !stage.arguments().contains("-o")
          && stage.outputs().isEmpty()) {
        String read =
            command.stages().stream()
                .skip(index + 1L)
                .flatMap(Stage::operands)
                .filter(word -> word.endsWith(".spv"))
                .findFirst()
                .orElse("out.spv");
        explicit = explicit.with(index, stage.plus(List.of("-o", read)));
      }
    }
    return explicit;
  }
}
