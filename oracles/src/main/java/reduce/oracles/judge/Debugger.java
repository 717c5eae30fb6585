package reduce.oracles.judge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.Toolbox;

/** Gets from gdb the frames that a tool does not print itself. A run takes about a second. */
public final class Debugger {
  private static final String MARK = "reduce: frames";

  /** Stays attached to children, and goes on when one exits, since the tool may have a wrapper. */
  private static final String SCRIPT =
      """
      set detach-on-fork off
      set schedule-multiple on
      set print frame-arguments none
      set width 0
      run
      while $_thread == 0
        inferior 1
        continue
      end
      echo \\n%s\\n
      backtrace 256
      """
          .formatted(MARK);

  private static final Duration START = Duration.ofSeconds(60);

  private final Runner runner;
  private final List<String> prefix;

  private Debugger(Runner runner, List<String> prefix) {
    this.runner = runner;
    this.prefix = prefix;
  }

  /** A debugger, if gdb is installed. */
  public static Optional<Debugger> find(Runner runner, Scratch scratch) {
    Optional<Path> gdb = Programs.find("gdb");
    if (gdb.isEmpty()) {
      return Optional.empty();
    }
    try {
      Path script = Files.writeString(scratch.newFolder().resolve("frames.gdb"), SCRIPT);
      return Optional.of(
          new Debugger(
              runner,
              List.of(
                  "env",
                  "SHELL=/bin/sh",
                  "DEBUGINFOD_URLS=",
                  gdb.get().toString(),
                  "-q",
                  "-batch",
                  "-nx",
                  "-x",
                  script.toString(),
                  "--args",
                  "/bin/sh",
                  "-c",
                  "exec \"$0\" \"$@\"")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Runs a failed trial again, with its failing stage under gdb.
   *
   * @param command the trial's command as it was run
   */
  public Diagnosis diagnose(Command command, byte[] input, Run failed) throws InterruptedException {
    Stage stage = command.stages().get(failed.stage());
    List<String> words = new ArrayList<>(prefix);
    words.add(runner.programOf(stage).toString());
    words.addAll(stage.arguments());
    List<Stage.Redirection> reads =
        stage.redirections().stream().filter(each -> each.operator().equals("<")).toList();
    Command debugged =
        command
            .slice(0, failed.stage() + 1)
            .with(failed.stage(), new Stage(stage.environment(), words, reads, false));
    Limits limits = Limits.NONE.withTime(START.plus(failed.time().multipliedBy(4)));
    String output = runner.run(debugged, input, limits).output();
    int mark = output.lastIndexOf(MARK);
    if (mark < 0) {
      LoggerFactory.getLogger(Debugger.class).debug("gdb gave no frames:\n{}", output);
    }
    Tool tool = Toolbox.toolOf(stage.program());
    return Diagnosis.of(
        tool.name(), tool::recognise, failed, mark < 0 ? "" : output.substring(mark));
  }
}
