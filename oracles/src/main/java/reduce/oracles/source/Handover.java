package reduce.oracles.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Runner;
import reduce.oracles.tools.Formats;

/**
 * The IR that the earlier stages of a failing command make from source, and the stages that read
 * it.
 *
 * @param module the IR, as text or as bitcode
 * @param command the later stages, with {@code @@} for the IR
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record Handover(byte[] module, Command command) {
  private static final String PIPED = "piped.ir";

  /** The driver's name for a file between its jobs, which has a random part. */
  private static final Pattern TEMPORARY =
      Pattern.compile("^/.*/reduce-\\d+/\\d+/(.*?)(?:-\\p{XDigit}{6})?(?=\\.\\w+$)");

  /** Finds where IR passes from one stage to the next, at or before the stage that fails. */
  public static Optional<Handover> in(Trial failed, Runner runner) throws InterruptedException {
    Command command = failed.command();
    int last = failed.run().stage();
    Stage first = command.stages().get(0);
    if (FrontEnd.isDriver(first) && !first.arguments().contains("-emit-llvm")) {
      Command split = withDriverSplit(failed, runner);
      last += split.stages().size() - command.stages().size();
      command = split;
    }
    for (int next = last; next > 0; next--) {
      Optional<Handover> handover = before(next, command, failed.input(), runner);
      if (handover.isPresent()) {
        return handover;
      }
    }
    return Optional.empty();
  }

  private static Optional<Handover> before(int next, Command command, byte[] source, Runner runner)
      throws InterruptedException {
    Stage maker = command.stages().get(next - 1);
    Command earlier = command.slice(0, next);
    Command later = command.slice(next, command.stages().size());
    String file =
        maker.piped()
            ? PIPED
            : maker.outputs().stream()
                .filter(later.stages().get(0)::mentions)
                .findFirst()
                .orElse(null);
    if (file == null || file.endsWith(".spv") || later.reader().isPresent()) {
      return Optional.empty();
    }
    if (maker.piped()) {
      earlier = earlier.with(next - 1, redirected(earlier.stages().get(next - 1), ">", PIPED));
      later = later.with(0, redirected(later.stages().get(0), "<", PIPED));
    }
    Command reading = later.replacing(file, Command.INPUT);
    return runner
        .produce(earlier, source, Limits.NONE, file)
        .product()
        .filter(module -> Formats.of(module, file).isIr())
        .map(module -> new Handover(module, reading));
  }

  private static Stage redirected(Stage stage, String operator, String file) {
    List<Stage.Redirection> all = new ArrayList<>(stage.redirections());
    all.add(new Stage.Redirection(operator, file));
    return new Stage(stage.environment(), stage.words(), all, stage.piped());
  }

  /** The command with the driver's own jobs, which {@code -###} lists, in the driver's place. */
  private static Command withDriverSplit(Trial failed, Runner runner) throws InterruptedException {
    Command command = failed.command();
    Stage driver = command.stages().get(0);
    Stage listing =
        new Stage(driver.environment(), driver.words(), List.of(), false).plus(List.of("-###"));
    List<Stage> jobs =
        runner
            .run(new Command(List.of(listing)), failed.input(), Limits.NONE)
            .output()
            .lines()
            .filter(line -> line.startsWith(" \""))
            .map(line -> Command.parse(line).stages().get(0))
            .map(job -> job.mapOperands(word -> TEMPORARY.matcher(word).replaceFirst("$1")))
            .toList();
    if (jobs.size() < 2 || driver.piped()) {
      return command;
    }
    return new Command(Stream.concat(jobs.stream(), command.stages().stream().skip(1)).toList());
  }
}
