package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.Tool;
import reduce.oracles.spi.Workaround;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * Applies the tools' workarounds to a failing command.
 *
 * @param failed the run of the command
 * @param code its input as text, with its headers
 */
public record WorkaroundCandidates(Trial failed, String code, Toolbox toolbox) {
  /** In C and OpenCL C, such a function has no body unless it is inlined. */
  private static final Pattern ONLY_INLINE =
      Pattern.compile("(?m)^(?!.*\\b(?:static|extern|__attribute__)\\b)[ \\t]*(?:__)?inline\\b");

  private static final String CHECKED = "checked.spv";

  /** A workaround, and the whole command with it. */
  public record Candidate(Workaround change, Command command) {}

  /**
   * What the stages that ran suggest: the cheapest first, and from the one that failed back.
   *
   * @param passes those that the report blames
   * @param needed the flags that the result fails with. Leaving out any other cannot help
   */
  public Stream<Candidate> of(List<String> passes, List<String> needed) {
    return Stream.iterate(failed.run().stage(), index -> index >= 0, index -> index - 1)
        .filter(index -> !stage(index).isShell() && !toolOf(index).isValidator())
        .flatMap(index -> ofStage(index, passes, needed))
        .sorted(Comparator.comparing(candidate -> candidate.change().cost()))
        .distinct();
  }

  /** A validator that the user's command lacks may be too old to read the module at all. */
  public boolean onlyValidatorRefuses(Trial validated) {
    return validated.run().stage() == failed.command().stages().size() && !validated.showsBug();
  }

  private Stream<Candidate> ofStage(int index, List<String> passes, List<String> needed) {
    Stage stage = stage(index);
    String output = index == failed.run().stage() ? failed.run().output() : "";
    // Without a level, most tools still optimise.
    Stream<Workaround> drops =
        needed.stream()
            .filter(flag -> stage.arguments().contains(flag) && !flag.startsWith("-O"))
            .filter(toolOf(index)::isOptional)
            .map(flag -> new Workaround(Workaround.Cost.ONE_FLAG, flag, List.of()));
    return Stream.concat(
            toolOf(index).workarounds(stage.program(), stage.arguments(), output, passes).stream(),
            drops)
        .filter(change -> change.to().isEmpty() || !stage.arguments().containsAll(change.to()))
        .filter(change -> !losesFunctions(change, index))
        .map(change -> new Candidate(change, failed.command().with(index, apply(change, stage))));
  }

  private boolean losesFunctions(Workaround change, int index) {
    return change.to().stream().anyMatch(flag -> flag.matches("-O0|-fno-inline"))
        && toolOf(index).isClangDriver(stage(index).arguments())
        && ONLY_INLINE.matcher(code).find();
  }

  /** A command with the validator after it, if it ends in writing SPIR-V. */
  public Command validated(Command command) {
    int index = command.stages().size() - 1;
    Stage last = command.stages().get(index);
    Tool tool = toolbox.toolOf(last.program());
    Stage writer =
        last.outputs().isEmpty() && tool.outputSuffix(last.arguments()).equals(Optional.of(".spv"))
            ? last.plus(List.of(tool.outputFlag(last.arguments()), CHECKED))
            : last;
    return writer.outputs().stream()
        .filter(file -> file.endsWith(".spv") && !last.isShell())
        .findFirst()
        .map(file -> SpirvVal.behind(toolbox.builds(), Command.quote(file)))
        .map(validation -> Command.parse(command.with(index, writer) + validation))
        .orElse(command);
  }

  private static Stage apply(Workaround change, Stage stage) {
    List<String> words = new ArrayList<>(stage.words());
    int at = change.from().isEmpty() ? words.size() : words.lastIndexOf(change.from());
    words.addAll(at, change.to());
    words.removeIf(word -> !word.isEmpty() && word.equals(change.from()));
    return stage.withWords(words);
  }

  private Stage stage(int index) {
    return failed.command().stages().get(index);
  }

  private Tool toolOf(int index) {
    return toolbox.toolOf(stage(index));
  }
}
