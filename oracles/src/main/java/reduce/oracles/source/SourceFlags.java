package reduce.oracles.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.tools.Toolbox;

/**
 * Adds to a compiler's flags what the reduction of source needs: the headers beside the original,
 * and clang's warnings of nonsense, which then cost no run of their own.
 *
 * @param home the folder of the original
 */
public record SourceFlags(Path home) implements UnaryOperator<Command> {
  @Override
  public Command apply(Command command) {
    int index = command.reader().orElse(0);
    Stage reader = command.stages().get(index);
    if (!Toolbox.toolOf(reader.program()).compilesSource()) {
      return command;
    }
    // First, as the folder of the including file is searched first.
    List<String> words = new ArrayList<>(reader.words());
    words.add(words.contains("-cc1") ? words.indexOf("-cc1") + 1 : 1, "-I" + home.toAbsolutePath());
    if (FrontEnd.isDriver(reader)) {
      words.remove("-w");
      words.add("-fno-crash-diagnostics");
      words.addAll(Nonsense.WARNING_FLAGS);
      // The one that is off by default must not turn into an error under the user's -Werror.
      words.add("-Wno-error=uninitialized");
    }
    return command.with(index, reader.withWords(words));
  }
}
