package reduce.oracles.judge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.oracles.failure.CrashNotice;
import reduce.oracles.failure.StackTrace;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * Gets from gdb the frames that a tool does not print itself. A run takes about a second.
 *
 * <p>The tool may be the child of a wrapper. gdb is unreliable with several processes at once, so
 * it follows one fork at a time, from the last back, until it finds the one that crashes.
 */
final class Debugger {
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

  private @Nullable Path script;

  /** The fork that led to the latest crash, counted from 1; 0 for none. */
  private volatile int crashingFork;

  /** A result is traced to confirm it, and then again for the report, under another file name. */
  @SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
  private record Latest(Command command, byte[] input, String trace) {
    boolean isOf(TestCase testCase) {
      return testCase.others().isEmpty()
          && command.equals(testCase.renamed().command())
          && Arrays.equals(input, testCase.input().bytes());
    }
  }

  private volatile @Nullable Latest latest;

  Debugger(TestRunner runner) {
    this.runner = runner;
  }

  /** Demands the frames of a signature. A failure that hides from gdb leaves nothing to compare. */
  Condition holding(Signature held) {
    return new Condition(
        "gdb shows " + held.describe(),
        trial -> {
          Trial found = traced(trial);
          return found.equals(trial) || BugIdentity.SAME_BUILD.isSame(held, found.signature())
              ? Optional.empty()
              : Optional.of(new Verdict.OtherFailure(found.signature()));
        });
  }

  /** A failed trial, with the frames that its failing stage shows under gdb, if installed. */
  Trial traced(Trial failed) throws InterruptedException {
    if (runner.host().builds().programs().find("gdb").isEmpty()) {
      return failed;
    }
    String trace = trace(failed, crashingFork);
    int forks =
        MARK.matcher(trace).results().mapToInt(mark -> Integer.parseInt(mark.group(1))).sum();
    for (int fork = forks; !hasFrames(trace) && fork > Math.max(0, forks - FORKS_TRIED); fork--) {
      trace = trace(failed, fork);
      if (hasFrames(trace)) {
        crashingFork = fork;
      }
    }
    if (!hasFrames(trace)) {
      return failed;
    }
    TestCase testCase = failed.testCase();
    latest = new Latest(testCase.renamed().command(), testCase.input().bytes(), trace);
    return new Trial(testCase, failed.run(), failed.tool(), trace);
  }

  /** The frames of a crash, with the names and lines that the tool's build has. */
  StackTrace stackOf(Trial crashed) throws InterruptedException {
    Trial symbolised = CrashNotice.isIn(crashed.run().output()) ? symbolised(crashed) : crashed;
    boolean isSame =
        !symbolised.run().succeeded()
            && BugIdentity.OTHER_BUILD.isSame(crashed.signature(), symbolised.signature());
    String printed = (isSame ? symbolised : crashed).run().output();
    if (printed.contains(" #0 ")) {
      return StackTrace.in(printed);
    }
    Latest known = latest;
    return StackTrace.in(
        known != null && known.isOf(crashed.testCase()) ? known.trace() : traced(crashed).trace());
  }

  /** LLVM's tools run llvm-symbolizer on their stack, which a search tells them not to. */
  private Trial symbolised(Trial crashed) throws InterruptedException {
    int index = crashed.run().stage();
    TestCase testCase = runner.extraFlags().apply(crashed.testCase().renamed());
    Stage stage = testCase.command().stages().get(index);
    Stage unmuted =
        stage
            .withWords(List.of("env", "-u", "LLVM_DISABLE_SYMBOLIZATION", "DEBUGINFOD_URLS="))
            .plus(stage.words());
    Run run =
        runner
            .bare()
            .run(testCase.with(testCase.command().with(index, unmuted)), limitsFor(crashed))
            .run();
    return new Trial(crashed.testCase(), run, crashed.tool(), run.output());
  }

  private static Limits limitsFor(Trial failed) {
    return Limits.NONE.withTime(START.plus(failed.run().time().multipliedBy(4)));
  }

  private static boolean hasFrames(String trace) {
    return trace.contains("\n#0 ");
  }

  private String trace(Trial failed, int fork) throws InterruptedException {
    int index = failed.run().stage();
    TestCase testCase = runner.extraFlags().apply(failed.testCase().renamed());
    Command command = testCase.command();
    Stage stage = command.stages().get(index);
    String gdb = runner.host().builds().programs().find("gdb").orElseThrow().toString();
    Stage debugged =
        stage
            .withoutOutput()
            .withEnvironment(
                Stream.concat(stage.environment().stream(), SETTINGS.stream()).toList())
            .withWords(List.of(gdb, "-q", "-batch", "-nx", "-ex", "set $follow = " + fork))
            .plus(List.of("-x", script().toString()))
            // gdb cannot start a script, but it can follow a shell into one.
            .plus(List.of("--args", "/bin/sh", "-c", "exec \"$0\" \"$@\"", stage.program()))
            .plus(stage.arguments());
    TestCase underGdb = testCase.with(command.slice(0, index + 1).with(index, debugged));
    String output = runner.bare().run(underGdb, limitsFor(failed)).run().output();
    Matcher mark = MARK.matcher(output);
    return mark.find() ? output.substring(mark.start()) : "";
  }

  private synchronized Path script() {
    try {
      if (script == null) {
        script =
            Files.writeString(runner.host().scratch().newDirectory().resolve("frames.gdb"), SCRIPT);
      }
      return script;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
