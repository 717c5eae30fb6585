package reduce.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.Shell;

/** What takes a whole process to show: statuses, signals, streams and the locale. */
@Tag("slow")
class LauncherTest {
  private static final String TRIAGE = "reduce triage in --known out --out-dir out -- ./tool @@";

  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void writeAFailingInput() {
    shell = new Shell(directory);
    shell.ok(
        """
        mkdir in; printf 'one\\nalpha \\033[2J \\302\\233\\n' >in/a.txt
        printf '#!/bin/sh\\ngrep -q alpha "$1" || exit 0\\necho "LLVM ERROR: $(grep alpha "$1")"; exit 1' >tool
        chmod +x tool
        """);
  }

  @ParameterizedTest
  @CsvSource({
    "JAVA_TOOL_OPTIONS=-XX:+UseG1GC, 1",
    "JDK_JAVA_OPTIONS=-XX:+UseParallelGC, 1",
    "_JAVA_OPTIONS=-XX:+NoSuchFlag, 4",
    "REDUCE_JAVA_OPTS=-Xmx1k, 4"
  })
  void statusOneIsOnlyEverAVerdict(String setting, int status) {
    Shell.Done done = shell.run(setting + " reduce check in/a.txt -- ./tool @@");
    assertThat(done.status()).isEqualTo(status);
    assertThat(done.out().contains("fails as asked")).isEqualTo(status == 1);
  }

  @Test
  void standardInputIsReadAndMayBeClosed() {
    assertThat(shell.run("reduce check - -- ./tool @@ <in/a.txt").status()).isOne();
    assertThat(shell.ok("reduce --version <&-")).startsWith("reduce ");
  }

  @ParameterizedTest
  @CsvSource({"INT, 130", "TERM, 130", "KILL, 137"})
  void aSignalToTheLauncherEndsEvenADaemonWithNoEnvironment(String signal, int status) {
    String line =
        """
        echo '(env -i setsid sleep 600 >$HELD &); sleep 600' >daemon.sh; mkfifo held; set -m
        reduce check in/a.txt -- sh daemon.sh @@ &
        exec 3<held; kill -%s $!; wait $!; echo $?; timeout 60 cat <&3
        """;
    assertThat(shell.ok("export HELD=$PWD/held\n" + line.formatted(signal)))
        .isEqualTo(status + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LANG=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX", "LC_CTYPE=xx_XX"})
  void aMissingLocaleHidesNoFile(String setting) {
    assertThat(
            shell.ok(
                "mv in jürgen; cd jürgen; env -u LC_ALL "
                    + setting
                    + " reduce check -v a.txt -- sh -c 'echo \"<${LC_ALL-unset}>\"' @@"))
        .contains("<unset>\n");
  }

  @Test
  void aBugStaysNewUntilARunHasReportedIt() {
    assertThat(shell.run(TRIAGE + " >/dev/full").status()).isEqualTo(2);
    assertThat(shell.run(TRIAGE).status()).isOne();
    assertThat(shell.ok(TRIAGE)).contains("0 new bugs, 1 known");
  }

  @Test
  void aTriageThatCanRunNoInputFails() {
    Shell.Done done = shell.run("printf '#!/bin/sh\\necho error: no; exit 127' >tool; " + TRIAGE);
    assertThat(done.err()).contains("no input could be run");
    assertThat(done.status()).isEqualTo(2);
  }

  @Test
  void onlyTheResultItselfIsPrintedRaw() throws Exception {
    String options =
        " in/a.txt --keep-command --loose --oracle 'alpha \\x1b\\[2J \\x9b' -- ./tool @@";
    assertThat(shell.ok("reduce -v" + options + " 2>&1"))
        .contains("\\x1b[2J \\x9b")
        .doesNotContain("\033", "\233");
    assertThat(shell.json("reduce --json" + options).at("/results/0/output").asText())
        .contains("\233");
    assertThat(shell.ok("reduce -o -" + options)).contains("\033[2J");
  }
}
