package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
 */
public record WorkaroundCandidates(Trial failed, Toolbox toolbox) {
  /** Without one of these, something else is built or less is checked. */
  private static final Pattern ESSENTIAL =
      Pattern.compile(
          "(?s)(?:-mllvm |-Xclang )?--?(?:O.*|target.*|m?triple|m?arch|mcpu|filetype|cl-std|std|x|r|passes=default<.*"
              + "|verify.*|validate.*|Werror.*)(?:[= ].*)?");

  /** A workaround, and the whole command with it. */
  public record Candidate(Workaround change, Command command) {}

  /** What the stages that ran suggest, from the one that failed back. */
  public Stream<Candidate> forPasses(List<String> passes) {
    return Stream.iterate(failed.run().stage(), index -> index >= 0, index -> index - 1)
        .filter(index -> !stage(index).isShell())
        .flatMap(index -> ofStage(index, passes));
  }

  private Stream<Candidate> ofStage(int index, List<String> passes) {
    Stage stage = stage(index);
    String output = index == failed.run().stage() ? failed.run().output() : "";
    return toolOf(index).workarounds(stage.program(), stage.arguments(), output, passes).stream()
        .map(change -> new Candidate(change, failed.command().with(index, apply(change, stage))));
  }

  /** The command without one of its flags, if that still does the user's job. */
  public Optional<Candidate> without(String flag, Command changed) {
    boolean checksLess =
        IntStream.range(0, changed.stages().size())
            .anyMatch(
                index ->
                    toolOf(index).isValidator()
                        && !changed.stages().get(index).equals(stage(index)));
    return checksLess || ESSENTIAL.matcher(flag).matches()
        ? Optional.empty()
        : Optional.of(
            new Candidate(new Workaround(Workaround.Cost.ONE_FLAG, flag, List.of()), changed));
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
    return toolbox.toolOf(stage(index).program());
  }
}
