package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.shell.Command;

@Timeout(120)
class ForkServerTest {
  private static final Limits LIMITS = new Limits(Duration.ofSeconds(60), 1L << 30);

  /** Says how it was started, and then runs its argument in a shell. */
  private static final String TOOL =
      """
      #include <execinfo.h>
      #include <pthread.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <unistd.h>
      static pid_t loaded;
      static void *idle(void *unused) { pause(); return unused; }
      __attribute__((constructor)) static void load(void) {
        loaded = getpid();
      #ifdef THREAD
        pthread_create(&(pthread_t){0}, NULL, idle, NULL);
      #endif
      }
      int main(int count, char **words) {
        void *frames[16];
        setenv("HOW", loaded == getpid() ? "real" : "forked", 1);
        printf("%s %d\\n", getenv("HOW"), backtrace(frames, 16));
        fflush(stdout);
        execl("/bin/sh", "sh", "-c", words[1], "sh", words[count - 1], NULL);
      }
      """;

  @TempDir private Path home;
  private final Scratch scratch = Scratch.open(System.getenv());
  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private final ProcessRunner runner = new ProcessRunner(scratch, environment);
  private Forking forking = Forking.ofHelper();

  @AfterEach
  void cleanUp() {
    scratch.close();
  }

  /** Builds the tool, and gives it the one real call that earns it a server. */
  private Run install(String flags) throws Exception {
    Files.writeString(home.resolve("tool.c"), TOOL);
    Process compiler =
        new ProcessBuilder("sh", "-c", "cc -pthread tool.c -o tool " + flags)
            .directory(home.toFile())
            .start();
    assertThat(compiler.waitFor()).isZero();
    return run("./tool true");
  }

  private Run run(String line) throws InterruptedException {
    return run(line, LIMITS);
  }

  private Run run(String line, Limits limits) throws InterruptedException {
    Workspace workspace = Workspace.in(home, Programs.of(environment), false);
    TestCase testCase = TestCase.of(Command.parse(line), "in.txt", "input\n".getBytes(UTF_8));
    return runner.run(new Call(testCase, workspace, limits, Optional.empty(), forking));
  }

  @Test
  void aToolIsForkedAfterItsFirstCallWithTheSameStack() throws Exception {
    String first = install("").output();

    assertThat(first).startsWith("real");
    assertThat(run("./tool true").output()).isEqualTo(first.replace("real", "forked"));
  }

  @Test
  void aForkedCallHasAllThatARealOneHas() throws Exception {
    install("");
    String line =
        "X='a b' ./tool 'cat - in.txt; echo \"[$1]\" >/dev/stderr; env | sort; ls /proc/self/fd;"
            + " grep SigIgn /proc/self/status; [ $(ps -o sid= $$) = $$ ] && kill -SEGV $$' ' é ' <@@";
    Run forked = run(line);
    forking = Forking.NEVER;
    Run real = run(line);

    String anyCall = "forked|real|(?<=/)\\d+(?=\\n)";
    assertThat(forked.output()).startsWith("forked").contains("input\ninput\n", "X=a b\n");
    assertThat(forked.output().replaceAll(anyCall, ""))
        .isEqualTo(real.output().replaceAll(anyCall, ""));
    assertThat(forked.status()).isEqualTo(real.status()).isEqualTo(139);
  }

  @Test
  void aToolWhoseFailureAForkHidesIsNeverForked() throws Exception {
    forking = new Forking((call, run) -> run.status() == 3);
    install("");

    for (int call = 0; call < 3; call++) {
      assertThat(run("./tool '[ $HOW = forked ] || exit 3'").status()).isEqualTo(3);
      assertThat(run("./tool true").output()).startsWith("real");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-static", "-fsanitize=address", "-fsanitize=undefined", "-DTHREAD"})
  void aProgramThatCannotBeForkedSafelyGetsOrdinaryCalls(String flags) throws Exception {
    install(flags);

    assertThat(run("./tool 'echo done'").output()).startsWith("real").endsWith("done\n");
  }

  @Test
  void aScriptIsRunOnceForEachCall() throws Exception {
    Path calls = home.resolve("calls");
    environment.put("CALLS", calls.toString());
    Child.writeProgram(home.resolve("script"), "#!/bin/sh\necho >>\"$CALLS\"\n".getBytes(UTF_8));

    run("./script");
    run("./script");

    assertThat(Files.readString(calls)).isEqualTo("\n\n");
  }

  @Test
  void theUserCanTurnItOff() throws Exception {
    environment.put("REDUCE_FORK_SERVER", "off");
    install("");

    assertThat(run("./tool true").output()).startsWith("real");
  }

  @Test
  void aTimeOutEndsTheCallAndItsDaemonsButNotTheServer() throws Exception {
    install("");

    Run run =
        run(
            "./tool '(env -i setsid sleep 600 & echo $!); sleep 600'",
            LIMITS.withTime(Duration.ofSeconds(2)));

    assertThat(run.termination()).isEqualTo(Run.Termination.OUT_OF_TIME);
    assertThat(run.output()).startsWith("forked");
    RunnerTest.assertEnds(run.output().lines().toList().get(1));
    assertThat(run("./tool true").output()).startsWith("forked");
  }

  @Test
  void aCallThatIsKilledBeforeItHasReadItsRequestLeavesNothingForTheNext() throws Exception {
    install("");
    String server = run("./tool 'echo $PPID'").output().lines().toList().get(1);
    Process stopper =
        new ProcessBuilder("sh", "-c", "until pkill -STOP -P $0; do sleep 0.1; done", server)
            .start();
    assertThat(stopper.waitFor()).isZero();

    Run killed = run("./tool 'echo killed'", LIMITS.withTime(Duration.ofMillis(200)));

    assertThat(killed.termination()).isEqualTo(Run.Termination.OUT_OF_TIME);
    assertThat(run("./tool 'echo next'").output()).startsWith("forked").endsWith("next\n");
  }

  @Test
  void theCapOnMemoryHolds() throws Exception {
    install("");

    Run run = run("./tool 'tail /dev/zero'", new Limits(LIMITS.time(), 64 << 20));

    assertThat(run.output()).startsWith("forked");
    assertThat(run.termination()).isEqualTo(Run.Termination.OUT_OF_MEMORY);
  }

  @Test
  void aCallWhoseServerEndsIsRunAgainForReal() throws Exception {
    install("");

    Run run = run("./tool '[ $HOW = real ] || kill -KILL $PPID'");

    assertThat(run.output()).startsWith("real");
    assertThat(run.succeeded()).isTrue();
  }

  @Test
  void serversEndWithTheScratchDirectory() throws Exception {
    install("");
    String server = run("./tool 'echo $PPID'").output().lines().toList().get(1);

    scratch.close();

    RunnerTest.assertEnds(server);
  }
}
