package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.shell.Command;
import reduce.shell.Confinement;

class RunnerTest {
  private static final Limits LIMITS = new Limits(Duration.ofSeconds(60), 1L << 30);

  @TempDir private Path home;
  private final Scratch scratch = Scratch.open(System.getenv());

  @AfterEach
  void cleanUp() {
    scratch.close();
  }

  private Run run(String line, Limits limits) throws InterruptedException {
    Workspace workspace = Workspace.in(home, Programs.of(System.getenv()), false);
    return new ProcessRunner(scratch, System.getenv())
        .run(
            new Call(
                TestCase.of(
                    new Confinement(Command.parse(line), home, System.getenv(), "in.txt").command(),
                    "in.txt",
                    "input\n".getBytes(UTF_8)),
                workspace,
                limits,
                Optional.empty()));
  }

  private Run run(String line) throws InterruptedException {
    return run(line, LIMITS);
  }

  static void assertEnds(String pid) throws Exception {
    Path status = Path.of("/proc", pid.strip(), "cmdline");
    for (int wait = 0; wait < 100 && Files.exists(status) && isRunning(status); wait++) {
      Thread.sleep(50);
    }
    assertThat(Files.exists(status) && isRunning(status))
        .as("process %s is running", pid)
        .isFalse();
  }

  /** One that has ended but has not been reaped has no command line. */
  private static boolean isRunning(Path commandLine) {
    try {
      return Files.readAllBytes(commandLine).length > 0;
    } catch (IOException gone) {
      return false;
    }
  }

  @Test
  void theFailureOfAPipeIsThatOfItsFirstStageToFail() throws InterruptedException {
    Run run = run("cat @@ | sh -c 'cat >&2; kill -SEGV $$' | sh -c 'echo starved; exit 1'");

    assertThat(run.stage()).isEqualTo(1);
    assertThat(run.status()).isEqualTo(139);
    assertThat(run.allOutput()).isEqualTo("input\n");
  }

  @Test
  void followsPrefixesAndRedirections() throws InterruptedException {
    Run run = run("X='a b ' sh -c 'echo \"[$X]\" >&2; cat' <@@ >out 2>err && cat out err");

    assertThat(run.output()).isEqualTo("input\n[a b ]\n");
  }

  @Test
  void argumentsArriveAsTheyAre() throws InterruptedException {
    assertThat(run("printf '[%s]' ' a ' '' '${b}' '\"'").output()).isEqualTo("[ a ][][${b}][\"]\n");
  }

  @Test
  void theUsersFilesAreReadButNeverWritten() throws Exception {
    Files.writeString(Files.createDirectory(home.resolve("lib")).resolve("a.h"), "header\n");
    Path old = Files.writeString(home.resolve("out.spv"), "old\n");
    Path notes = Files.writeString(home.resolve("notes"), "notes\n");
    String up = "../" + home.getFileName() + "/lib/a.h";

    Run run = run("sort @@ -o " + old + " && tee notes <@@ && cat " + old + " lib/a.h " + up);

    assertThat(run.output()).isEqualTo("input\nheader\nheader\n");
    assertThat(old).hasContent("old");
    assertThat(notes).hasContent("notes");
  }

  @Test
  void aToolThatReadsStandardInputFindsItEmpty() throws InterruptedException {
    assertThat(run("wc -c").output()).isEqualTo("0\n");
  }

  @Test
  void ofAGigabyteTheStartAndTheEndAreKept() throws InterruptedException {
    String output = run("echo first; head -c 1000000000 /dev/zero; echo last").output();

    assertThat(output).startsWith("first").endsWith("last\n").hasSizeLessThan(1 << 20);
  }

  @Test
  void bytesThatAreNotTextDoNotHideTheRest() throws InterruptedException {
    assertThat(run("printf '\\377\\376\\000LLVM ERROR: x'").output()).endsWith("LLVM ERROR: x\n");
  }

  @Test
  void aToolMayRuinItsInputAndItsDirectory() throws InterruptedException {
    Path directory =
        Path.of(run("pwd; echo x >@@; mkdir d; touch d/f; chmod 0 d; rm @@").output().strip());

    assertThat(directory).doesNotExist();
    assertThat(run("rm -r \"$PWD\"").succeeded()).isTrue();
    assertThat(run("cat @@").output()).isEqualTo("input\n");
  }

  @Test
  void aTimeOutEndsATreeThatIgnoresSigterm() throws Exception {
    Run run =
        run("trap '' TERM; sleep 600 & echo $!; wait", LIMITS.withTime(Duration.ofSeconds(1)));

    assertThat(run.termination()).isEqualTo(Run.Termination.OUT_OF_TIME);
    assertEnds(run.output());
  }

  @Test
  void aChildThatHoldsTheOutputOpenDoesNotHoldTheCall() throws Exception {
    Run run = run("sleep 600 & echo $!; sleep 0.2");

    assertThat(run.succeeded()).isTrue();
    assertEnds(run.output());
  }

  @Test
  void aDaemonEndsWithTheScratchDirectory() throws Exception {
    Run run =
        run(
            "setsid sh -c 'echo $$ >pid; exec sleep 600' >/dev/null 2>&1 & until [ -s pid ]; do sleep 0.05; done; cat pid");
    Path root = scratch.newDirectory().getParent();
    scratch.close();

    assertEnds(run.output());
    assertThat(root).doesNotExist();
  }

  private static final String BARE_DAEMON =
      "(cd /; env -i setsid sh -c 'echo $$; exec sleep 600 >&- 2>&-' &) | head -n 1";

  @Test
  void aDaemonWithNoEnvironmentEndsButABystanderInItsDirectoryDoesNot() throws Exception {
    Process bystander =
        new ProcessBuilder("sleep", "600").directory(scratch.newDirectory().toFile()).start();
    try {
      Run run = run(BARE_DAEMON);
      scratch.close();

      assertEnds(run.output());
      assertThat(isRunning(Path.of("/proc/" + bystander.pid() + "/cmdline"))).isTrue();
    } finally {
      bystander.destroyForcibly();
    }
  }

  @Test
  void aCallThatIsCutShortEndsItsOwnDaemonsAndNoOthers() throws Exception {
    String other = run(BARE_DAEMON).output().strip();

    assertEnds(run(BARE_DAEMON + "; sleep 600", LIMITS.withTime(Duration.ofSeconds(1))).output());
    assertThat(isRunning(Path.of("/proc", other, "cmdline"))).isTrue();
  }

  @Test
  void runawayMemoryIsEnded() throws InterruptedException {
    Run run = run("head -c 2000000000 /dev/zero | tail; true", new Limits(LIMITS.time(), 50 << 20));

    assertThat(run.termination()).isEqualTo(Run.Termination.OUT_OF_MEMORY);
  }

  @Test
  void anInterruptedCallLeavesNoProcess() throws Exception {
    Path pid = home.resolve("pid");
    ExecutorService worker = Executors.newSingleThreadExecutor();
    Files.writeString(home.resolve("wait.sh"), "echo $$ >" + pid + "; exec sleep 600");
    worker.submit(() -> run("sh wait.sh"));
    while (!Files.exists(pid) || Files.size(pid) == 0) {
      Thread.sleep(10);
    }
    worker.shutdownNow();

    assertEnds(Files.readString(pid));
  }

  @Test
  void aLargeFileThatAToolWritesUnaskedIsNotTheUsers() throws Exception {
    Path old = Files.write(home.resolve("in.spv"), new byte[2 << 20]);

    assertThat(run("tee in.spv <@@").succeeded()).isTrue();
    assertThat(old).hasSize(2 << 20);
  }

  @Test
  void aScriptDoesNotFindTheOutputOfAnEarlierRun() throws Exception {
    Files.writeString(home.resolve("out.spv"), "stale\n");
    Files.writeString(home.resolve("wanted"), "error\n");
    assertThat(run("test -e out.spv || cat wanted; sort @@ -o out.spv").output())
        .isEqualTo("error\n");
  }

  @Test
  void aStageWhoseInputIsGoneFailsAsInTheShell() throws InterruptedException {
    Run run = run("rm @@ && cat <@@");

    assertThat(run.stage()).isEqualTo(1);
    assertThat(run.succeeded()).isFalse();
    assertThat(run.output()).isEqualTo("cannot open in.txt\n");
  }
}
