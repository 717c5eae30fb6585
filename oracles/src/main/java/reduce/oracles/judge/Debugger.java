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
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.process.Limits;
import reduce.shell.Command;
import reduce.shell.Stage;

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

  private final TestRunner runner;
  private final Path gdb;
  private final Path script;

  /** The fork that led to the latest crash, counted from 1; 0 for none. */
  private volatile int crashingFork;

  private Debugger(TestRunner runner, Path gdb, Path script) {
    this.runner = runner;
    this.gdb = gdb;
    this.script = script;
  }

  /** A debugger, if a failure prints too little to do without one, and gdb is installed. */
  public static Optional<Debugger> neededFor(Trial trial, TestRunner runner) {
    Optional<Path> gdb = runner.host().builds().programs().find("gdb");
    if (gdb.isEmpty() || trial.run().succeeded() || !trial.diagnosis().lacksFrames()) {
      return Optional.empty();
    }
    try {
      Path script = runner.host().scratch().newDirectory().resolve("frames.gdb");
      return Optional.of(new Debugger(runner, gdb.get(), Files.writeString(script, SCRIPT)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Demands the frames of a signature. A failure that hides from gdb leaves nothing to compare. */
  public Condition holding(Signature held) {
    return new Condition(
        "gdb shows " + held.describe(),
        trial -> {
          Diagnosis found = traced(trial).diagnosis();
          return found.lacksFrames() || held.matches(found.signature())
              ? Optional.empty()
              : Optional.of(new Verdict.OtherFailure(found.signature()));
        });
  }

  /** A failed trial, with the frames that its failing stage shows under gdb. */
  public Trial traced(Trial failed) throws InterruptedException {
    String trace = trace(failed, crashingFork);
    int forks =
        MARK.matcher(trace).results().mapToInt(mark -> Integer.parseInt(mark.group(1))).sum();
    for (int fork = forks; !hasFrames(trace) && fork > Math.max(0, forks - FORKS_TRIED); fork--) {
      trace = trace(failed, fork);
      if (hasFrames(trace)) {
        crashingFork = fork;
      }
    }
    return new Trial(failed.command(), failed.input(), failed.run(), failed.tool(), trace);
  }

  private static boolean hasFrames(String trace) {
    return trace.contains("\n#0 ");
  }

  private String trace(Trial failed, int fork) throws InterruptedException {
    int index = failed.run().stage();
    Command command = runner.extraFlags().apply(failed.command());
    Stage stage = command.stages().get(index);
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
            .plus(List.of("--args", "/bin/sh", "-c", "exec \"$0\" \"$@\"", stage.program()))
            .plus(stage.arguments());
    Limits limits = Limits.NONE.withTime(START.plus(failed.run().time().multipliedBy(4)));
    String output =
        runner
            .bare()
            .run(command.slice(0, index + 1).with(index, debugged), failed.input(), limits)
            .run()
            .output();
    Matcher mark = MARK.matcher(output);
    return mark.find() ? output.substring(mark.start()) : "";
  }
}
