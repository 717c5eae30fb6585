package reduce.workflow.privacy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.shell.Confinement;
import reduce.shell.Mention;
import reduce.shell.Stage;

/** A response file names directories of this machine, so a report has its flags in the command. */
public final class ResponseFiles {
  private static final int DEEPEST = 8;

  private ResponseFiles() {}

  /** The command with each {@code @file} of a known tool replaced by the words in that file. */
  public static Command spelledOut(Command command, Host host) {
    Predicate<String> readsThem =
        program -> host.toolbox().knows(program) || program.contains("llvm-");
    UnaryOperator<Stage> expand =
        stage -> stage.withWords(expanded(stage.words(), host.directory()));
    Command whole =
        command.mapStages(stage -> readsThem.test(stage.program()) ? expand.apply(stage) : stage);
    return new Confinement(whole, host.directory(), host.environment(), "").command();
  }

  /** The words of a known tool, with each {@code @file} replaced by the words in that file. */
  public static List<String> expanded(List<String> words, Path directory) {
    return expanded(words, directory, 0);
  }

  private static List<String> expanded(List<String> words, Path directory, int depth) {
    return words.stream()
        .flatMap(
            word ->
                wordsIn(Mention.of(word), directory)
                    .filter(any -> depth < DEEPEST)
                    .map(inner -> expanded(inner, directory, depth + 1))
                    .orElse(List.of(word))
                    .stream())
        .toList();
  }

  private static Optional<List<String>> wordsIn(Mention word, Path directory) {
    if (!word.flag().equals("@")) {
      return Optional.empty();
    }
    try {
      List<Stage> line =
          Command.parse(
                  "tool " + Files.readString(directory.resolve(word.path())).replaceAll("\\R", " "))
              .stages();
      return line.size() == 1 && !line.get(0).isShell()
          ? Optional.of(line.get(0).arguments())
          : Optional.empty();
    } catch (IOException | IllegalArgumentException leftAsAFile) {
      return Optional.empty();
    }
  }
}
