package reduce.oracles.judge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.command.Stage;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.spi.Tool;

/**
 * Gets from gdb the frames that a tool does not print itself. A run takes about a second.
 *
 * <p>The tool may be the child of a wrapper. gdb is unreliable with several processes at once, so
 * it follows one fork at a time, from the last back, until it finds the one that crashes.
 */
public final class Debugger {
  private static final Pattern MARK = Pattern.compile("reduce: frames after (\\d+) forks");
  private static final String SCRIPT =
      """
      set print frame-arguments none
      set width 0
      set $forks = 0
      catch fork
      catch vfork
      condition 1 ($forks = $forks + 1) == $follow
      condition 2 ($forks = $forks + 1) == $follow
      run
      if $follow > 0 && $forks == $follow
        delete
        set follow-fork-mode child
        continue
      end
      printf "\\nreduce: frames after %d forks\\n", $forks
      backtrace 256
      """;
  private static final List<String> SETTINGS = List.of("SHELL=/bin/sh", "DEBUGINFOD_URLS=");
  private static final Duration START = Duration.ofSeconds(60);
  private static final int FORKS_TRIED = 8;

  private final Runner runner;
  private final Path gdb;
  private final Path script;

  /** The fork that led to the latest crash, counted from 1; 0 for none. */
  private volatile int crashingFork;

  private Debugger(Runner runner, Path gdb, Path script) {
    this.runner = runner;
    this.gdb = gdb;
    this.script = script;
  }

  /** A debugger, if gdb is installed. */
  public static Optional<Debugger> find(Runner runner, Scratch scratch) {
    Optional<Path> gdb = Programs.find("gdb");
    if (gdb.isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new Debugger(
              runner,
              gdb.get(),
              Files.writeString(scratch.newFolder().resolve("frames.gdb"), SCRIPT)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a failed trial again, with its failing stage under gdb. */
  public Diagnosis diagnose(Trial failed) throws InterruptedException {
    Tool tool = failed.tool();
    String trace = trace(failed, crashingFork);
    int forks =
        MARK.matcher(trace).results().mapToInt(mark -> Integer.parseInt(mark.group(1))).sum();
    for (int fork = forks; !hasFrames(trace) && fork > Math.max(0, forks - FORKS_TRIED); fork--) {
      trace = trace(failed, fork);
      if (hasFrames(trace)) {
        crashingFork = fork;
      }
    }
    return Diagnosis.of(tool.name(), tool::recognise, failed.run(), trace);
  }

  private static boolean hasFrames(String trace) {
    return trace.contains("\n#0 ");
  }

  private String trace(Trial failed, int fork) throws InterruptedException {
    int index = failed.run().stage();
    Stage stage = failed.command().stages().get(index);
    Stage debugged =
        new Stage(
                Stream.concat(stage.environment().stream(), SETTINGS.stream()).toList(),
                List.of(
                    gdb.toString(),
                    "-q",
                    "-batch",
                    "-nx",
                    "-ex",
                    "set $follow = " + fork,
                    "-x",
                    script.toString()),
                stage.redirections().stream().filter(each -> each.operator().equals("<")).toList(),
                false)
            // gdb cannot start a script, but it can follow a shell into one.
            .plus(
                List.of(
                    "--args",
                    "/bin/sh",
                    "-c",
                    "exec \"$0\" \"$@\"",
                    runner.programOf(stage).toString()))
            .plus(stage.arguments());
    Limits limits = Limits.NONE.withTime(START.plus(failed.run().time().multipliedBy(4)));
    String output =
        runner
            .run(failed.command().slice(0, index + 1).with(index, debugged), failed.input(), limits)
            .output();
    Matcher mark = MARK.matcher(output);
    return mark.find() ? output.substring(mark.start()) : "";
  }
}
