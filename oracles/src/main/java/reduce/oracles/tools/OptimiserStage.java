package reduce.oracles.tools;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.host.Toolbox;
import reduce.oracles.spi.Optimiser;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * The stage of a command that runs LLVM's optimiser, which can be stopped after any of its passes.
 *
 * @param index that stage's
 */
public record OptimiserStage(Command command, int index, Optimiser optimiser) {
  /** The file that {@link #printingAfter} writes. */
  public static final String PRINTED = "printed.ll";

  /** More than any small module takes. */
  public static final int MOST_PASSES = 1 << 14;

  private static final Pattern LISTED =
      Pattern.compile("(?m)^BISECT: (?:NOT )?running pass \\(\\d+\\) (.*?) on ");
  private static final Pattern ACTION = Pattern.compile("-[cS]|-emit-(?:obj|llvm.*)");
  private static final Pattern NOISE =
      Pattern.compile("(?:, ![\\w.]+ !\\d+| #\\d+| +; preds = .*)");

  /** The first such stage, if there is a back end or a tool behind it. */
  public static Optional<OptimiserStage> in(Command command, Toolbox toolbox) {
    for (int index = 0; index < command.stages().size(); index++) {
      Stage stage = command.stages().get(index);
      Optimiser optimiser =
          toolbox.toolOf(stage.program()).optimiser(stage.arguments()).orElse(null);
      boolean isLast = index == command.stages().size() - 1;
      if (optimiser != null
          && (optimiser.hasBackEnd() || !isLast)
          && !stage.arguments().contains("-O0")) {
        return Optional.of(new OptimiserStage(command, index, optimiser));
      }
    }
    return Optional.empty();
  }

  public Command limitedTo(int passes) {
    Stage stage = command.stages().get(index).plus(optimiser.optionPrefix());
    return command.with(index, stage.plus(List.of("-opt-bisect-limit=" + passes)));
  }

  /** A command that writes the IR as it is after so many passes, with names that hold still. */
  public Command printingAfter(int passes) {
    Command limited = limitedTo(passes).slice(0, index + 1);
    Stage stage = limited.stages().get(index).withoutOutput();

    return limited.with(
        index,
        stage
            .withWords(stage.words().stream().filter(not(ACTION.asMatchPredicate())).toList())
            .plus(optimiser.printFlags())
            .plus(List.of("-o", PRINTED)));
  }

  public static List<String> passesIn(String output) {
    return LISTED.matcher(output).results().map(pass -> pass.group(1)).toList();
  }

  /** The functions and variables of a module, without the numbers that shift when others change. */
  public static String codeOf(String module) {
    return module
        .lines()
        .filter(line -> line.matches("(?:define |@|  |[\\w.]+:).*"))
        .map(line -> NOISE.matcher(line).replaceAll(""))
        .collect(joining("\n"));
  }
}
