package reduce.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A command line as data: stages joined by pipes and {@code &&}. */
public record Command(List<Stage> stages) {
  /** Stands for the input file. */
  public static final String INPUT = "@@";

  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

  /**
   * Reads a shell command. A line that needs more of the shell than stages, {@code NAME=value}
   * prefixes and simple redirections becomes one stage, {@code sh -c}.
   *
   * @throws IllegalArgumentException if the line is empty, or a quote or a stage is left open
   */
  public static Command parse(String line) {
    return CommandParser.parse(line.strip());
  }

  /** One stage from words that a shell has split already; leading ones may set variables. */
  public static Command of(List<String> words) {
    return new Command(List.of(CommandParser.stage(words, List.of(), false)));
  }

  /** A word as the shell must be given it. */
  public static String quote(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** The index of the first stage that reads the input. */
  public OptionalInt reader() {
    return IntStream.range(0, stages.size())
        .filter(index -> stages.get(index).operands().anyMatch(word -> word.contains(INPUT)))
        .findFirst();
  }

  /** The first stage that reads the input, or else the first of all. */
  public Stage readingStage() {
    return stages.get(reader().orElse(0));
  }

  /** The files that the stages are told to write. */
  public List<String> outputs() {
    return stages.stream().flatMap(stage -> stage.outputs().stream()).distinct().toList();
  }

  /** What the command may read, in the order in which it is named. */
  public Stream<Mention> mentions() {
    List<String> written = outputs();
    return stages.stream()
        .flatMap(
            stage ->
                stage.isShell()
                    ? Mention.wordsOf(stage.words().get(2))
                    : stage.operands().map(Mention::of))
        .filter(mention -> !written.contains(mention.path()));
  }

  /** The files that later stages read, and that an earlier one would name after an input's stem. */
  public List<Mention> namedAfter(String stem) {
    Command later =
        readingStage().isShell()
            ? this
            : new Command(stages.subList(reader().orElse(0) + 1, stages.size()));
    List<String> written = outputs();
    return later
        .mentions()
        .dropWhile(mention -> readingStage().isShell() && !mention.path().equals(INPUT))
        .filter(
            mention ->
                mention.name().matches(Pattern.quote(stem) + "\\.\\w+")
                    && !written.contains(mention.path()))
        .filter(mention -> written.stream().noneMatch(mention::liesBeside))
        .toList();
  }

  /** The stages from one index up to another, which is left out. */
  public Command slice(int from, int to) {
    Stage last = stages.get(to - 1);
    return new Command(stages.subList(from, to))
        .with(
            to - from - 1, new Stage(last.environment(), last.words(), last.redirections(), false));
  }

  /** The same command with one stage replaced. */
  public Command with(int index, Stage stage) {
    List<Stage> changed = new ArrayList<>(stages);
    changed.set(index, stage);
    return new Command(List.copyOf(changed));
  }

  /** The same command with every mention of a path replaced. */
  public Command replacing(String path, String replacement) {
    Pattern mention = Mention.patternOf(path);
    return mapOperands(
        word -> mention.matcher(word).replaceAll(Matcher.quoteReplacement(replacement)));
  }

  /** The same command with each operand of each stage rewritten. */
  public Command mapOperands(UnaryOperator<String> rewrite) {
    return mapStages(stage -> stage.mapOperands(rewrite));
  }

  /** The same command with each stage rewritten. */
  public Command mapStages(UnaryOperator<Stage> rewrite) {
    return new Command(stages.stream().map(rewrite).toList());
  }

  /**
   * This command as a shell would read it.
   *
   * @param input what stands in the place of {@code @@}
   * @param programText gives the raw text for a stage's program
   */
  public String render(String input, UnaryOperator<String> programText) {
    StringBuilder line = new StringBuilder();
    String joint = "";
    for (Stage stage : stages) {
      String name = stage.isShell() ? quote(input) : input;
      Stage filled = stage.mapOperands(word -> word.replace(INPUT, name));
      line.append(joint).append(filled.render(programText.apply(stage.program())));
      joint = stage.piped() ? " | " : " && ";
    }
    return line.toString();
  }

  /** A shell command that {@link #parse} reads back as this command. */
  @Override
  public String toString() {
    return render(INPUT, Command::quote);
  }
}
