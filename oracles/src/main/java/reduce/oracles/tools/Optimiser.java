package reduce.oracles.tools;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.host.Toolbox;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * The stage of a command that runs LLVM's optimiser, which can be stopped after any of its passes.
 *
 * @param index that stage's
 */
public record Optimiser(Command command, int index, boolean isClang) {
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
  public static Optional<Optimiser> in(Command command, Toolbox toolbox) {
    for (int index = 0; index < command.stages().size(); index++) {
      Stage stage = command.stages().get(index);
      Tool tool = toolbox.toolOf(stage.program());
      boolean isLast = index == command.stages().size() - 1;
      boolean hasBackEnd =
          tool instanceof Clang
              && stage.arguments().stream().noneMatch(word -> word.startsWith("-emit-llvm"));
      if ((tool instanceof Clang || tool instanceof Opt)
          && (hasBackEnd || !isLast)
          && !stage.arguments().contains("-O0")) {
        return Optional.of(new Optimiser(command, index, tool instanceof Clang));
      }
    }
    return Optional.empty();
  }

  /** The command with only the first so many passes. */
  public Command limitedTo(int passes) {
    String limit = "-opt-bisect-limit=" + passes;
    return command.with(
        index,
        command.stages().get(index).plus(isClang ? List.of("-mllvm", limit) : List.of(limit)));
  }

  /** A command that writes the IR as it is after so many passes, with names that hold still. */
  public Command printingAfter(int passes) {
    Command limited = limitedTo(passes).slice(0, index + 1);
    Stage stage = limited.stages().get(index).withoutOutput();
    List<String> action =
        !isClang
            ? List.of("-S")
            : stage.arguments().contains("-cc1")
                ? List.of("-emit-llvm")
                : List.of("-S", "-emit-llvm", "-fno-discard-value-names");
    return limited.with(
        index,
        stage
            .withWords(stage.words().stream().filter(not(ACTION.asMatchPredicate())).toList())
            .plus(action)
            .plus(List.of("-o", PRINTED)));
  }

  /** The passes that a limited run has listed, in their order. */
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
