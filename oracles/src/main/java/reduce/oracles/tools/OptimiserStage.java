package reduce.oracles.tools;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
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
  /** The file that {@link #printingUpTo} writes. */
  public static final String LOG = "passes.log";

  /** More than any small module takes. */
  public static final int MOST_PASSES = 1 << 14;

  private static final Pattern LISTED =
      Pattern.compile("(?m)^BISECT: (?:NOT )?running pass \\(\\d+\\) (.*?) on ");
  private static final Pattern DUMP =
      Pattern.compile("(?m)^(?:[;#] )?\\*\\*\\* IR Dump (Before|After) .*\\n");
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

  /** A module before and after a pass, without the numbers that shift when other code changes. */
  public record Change(String before, String after) {}

  public Command limitedTo(int passes) {
    return with(List.of("-opt-bisect-limit=" + passes));
  }

  /** A command that logs the IR around each of so many passes, with names that hold still. */
  public Command printingUpTo(int passes) {
    Command printing =
        with(List.of(
                "-opt-bisect-limit=" + passes,
                "-print-before-all",
                "-print-after-all",
                "-print-module-scope"))
            .slice(0, index + 1);
    Stage stage = printing.stages().get(index).plus(optimiser.namingFlags());
    return printing.with(index, stage.redirecting("2>", LOG));
  }

  private Command with(List<String> options) {
    Stage stage = command.stages().get(index);
    return command.with(index, stage.plus(Arguments.eachAfter(optimiser.optionPrefix(), options)));
  }

  /**
   * What the last of those passes does to the IR. One that crashes or works on machine code does
   * nothing.
   */
  public static Optional<Change> changeBy(int pass, String log) {
    int start = log.indexOf("BISECT: running pass (" + pass + ") ");
    List<MatchResult> headers = DUMP.matcher(log).results().toList();
    String before = "";
    boolean hasEnded = false;
    for (int at = 0; at < headers.size() && start >= 0; at++) {
      MatchResult header = headers.get(at);
      int end = at + 1 < headers.size() ? headers.get(at + 1).start() : log.length();
      String code = codeOf(PassDump.withoutLaterOutput(log.substring(header.end(), end)));
      hasEnded |= header.start() > start && header.group(1).equals("After");
      // A pass that deletes its loop prints nothing, so the next dump shows its work.
      if (hasEnded && !code.isEmpty()) {
        return Optional.of(new Change(before, code))
            .filter(change -> !change.before.isEmpty() && !change.before.equals(code));
      }
      before = hasEnded ? before : code;
    }
    return Optional.empty();
  }

  public static List<String> passesIn(String output) {
    return LISTED.matcher(output).results().map(pass -> pass.group(1)).toList();
  }

  private static String codeOf(String module) {
    return module
        .lines()
        .filter(line -> line.matches("(?:define |@|  |[\\w.]+:).*"))
        .map(line -> NOISE.matcher(line).replaceAll(""))
        .collect(joining("\n"));
  }
}
