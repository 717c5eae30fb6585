package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import reduce.command.Command;
import reduce.command.Stage;

/** Turns a command into the {@code RUN:} lines of a regression test. */
public final class LitSteps {
  private LitSteps() {}

  /**
   * The steps, with each tool under its plain name, as its own test suite has it.
   *
   * @param readsBitcode whether the test's text has to be assembled first
   */
  public static List<String> of(Command command, boolean readsBitcode) {
    Command named = command.mapOperands(word -> word.replace("%", "%%"));
    for (Stage stage : command.stages()) {
      for (String output : stage.outputs()) {
        named = named.replacing(output, "%t." + output);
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
}
