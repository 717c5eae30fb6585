package reduce.oracles.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.judge.Judge;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.tools.Clang;
import reduce.oracles.tools.Clspv;
import reduce.oracles.tools.Toolbox;

/**
 * A clang, with the flags of a command that say how its source is to be read.
 *
 * @param words the program and those flags
 */
public record FrontEnd(List<String> words) {
  private static final Pattern WITH_VALUE =
      Pattern.compile("-(?:[DUIx]|include|isystem|target|Xclang)");
  private static final Pattern LANGUAGE_FLAG =
      Pattern.compile(
          "-(?:[DUI].+|O.?|-?std=.*|-?cl-(?:std=.*|ext=.*|no-stdinc|fast-relaxed-math|single-precision-constant)|-target=.*|mcpu=.*|nogpulib|f(?:no-)?blocks)");
  private static final String FLAT = "flat.txt";

  /**
   * The command's own clang, or else the newest on {@code PATH}.
   *
   * @param reader the stage that reads the source
   */
  public static Optional<FrontEnd> of(Stage reader) {
    List<String> words = new ArrayList<>();
    if (isDriver(reader)) {
      words.add(reader.program());
    } else {
      Optional<Path> newest =
          Toolbox.buildsOf(new Clang()).stream()
              .max(Comparator.comparingInt(clang -> Toolbox.llvmOf(clang).orElse(0)));
      if (newest.isEmpty()) {
        return Optional.empty();
      }
      boolean narrow =
          Toolbox.toolOf(reader.program()) instanceof Clspv
              && !reader.arguments().contains("-arch=spir64");
      words.addAll(
          List.of(newest.get().toString(), "-target", narrow ? "spir" : "spir64", "-x", "cl"));
    }
    List<String> arguments = reader.arguments();
    for (int at = 0; at < arguments.size(); at++) {
      String word = arguments.get(at);
      if (WITH_VALUE.matcher(word).matches() && at + 1 < arguments.size()) {
        words.addAll(arguments.subList(at, ++at + 1));
      } else if (LANGUAGE_FLAG.matcher(word).matches()) {
        words.add(word.replaceFirst("^--cl-", "-cl-"));
      }
    }
    return Optional.of(new FrontEnd(List.copyOf(words)));
  }

  /** Whether a stage is clang's driver. */
  public static boolean isDriver(Stage stage) {
    return Toolbox.toolOf(stage.program()) instanceof Clang && !stage.arguments().contains("-cc1");
  }

  /** The source with its includes and macros expanded, but not those of OpenCL's own headers. */
  public Optional<String> preprocess(Judge judge, byte[] source) throws InterruptedException {
    Command command =
        judge.extraFlags().apply(with(List.of("-E", "-P", "-cl-no-stdinc", "-o", FLAT)));
    return judge
        .runner()
        .produce(command, source, Limits.NONE, FLAT)
        .product()
        .map(flat -> new String(flat, UTF_8));
  }

  /** Checks the source, and makes nothing. */
  Run check(Judge judge, byte[] source) throws InterruptedException {
    return judge
        .runner()
        .run(judge.extraFlags().apply(with(List.of("-fsyntax-only"))), source, judge.limits());
  }

  private Command with(List<String> action) {
    return new Command(List.of(Stage.of(words).plus(action).plus(List.of(Command.INPUT))));
  }
}
