package reduce.commands.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.Shell;

/** Watches a slowed reduction in a real terminal. */
@Tag("slow")
class TerminalTest {
  private static final String TMUX = "tmux -u -f /dev/null -S socket ";

  /** Five minutes' worth, so that only a hang ends the wait. */
  private static final int MOST_LOOKS = 3000;

  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void slowTheToolDown() {
    shell = new Shell(directory);
    shell.ok(
        "cp $CORPUS/ir-freeze/input.bc a.bc; printf '#!/bin/sh\\nsleep 0.3; exec llvm-spirv-14 \"$@\"' >llvm-spirv-14; chmod +x llvm-spirv-14");
  }

  @AfterEach
  void closeTheTerminal() {
    shell.run(TMUX + "kill-server");
  }

  @ParameterizedTest
  @ValueSource(ints = {80, 40})
  void theLiveLinesStayInPlaceAndCtrlCLeavesTheTerminalAsItWas(int columns)
      throws InterruptedException {
    start(columns, "");
    String live = await("(?m)^\\d+ calls, [\\d.]+ s$");
    assertThat(live)
        .contains("failure: llvm-spirv")
        .containsOnlyOnce(" calls, ")
        .containsPattern("(?m)^[▁-█]+ [\\d,]+ lines?$");
    assertThat(shell.ok(TMUX + "capture-pane -pe")).contains("\033[32m");

    shell.ok(TMUX + "send-keys C-c");
    await("again");
    shell.ok(TMUX + "send-keys 'echo status=$?; stty -g >after; echo restored=$?' Enter");
    assertThat(await("restored=0")).contains("status=130").doesNotContainPattern("[▁-█]");
    assertThat(shell.read("after")).isEqualTo(shell.read("before"));
    assertThat(shell.ok(TMUX + "display -p '#{cursor_flag} #{wrap_flag}'")).isEqualTo("1 1\n");
    shell.ok("llvm-as-14 a.repro/reduced.ll -o /dev/null");
  }

  @Test
  void aTriageHasALineForEachReductionAndCtrlCKeepsTheBestOfEach() throws InterruptedException {
    // The inputs are small, since the slowed tool first runs on each of their kernels.
    shell.ok(
        "mkdir in; llvm-as-14 $CORPUS/ir-freeze/floor.ll -o in/a.bc; llvm-as-14 $CORPUS/ir-zeroarray/floor.ll -o in/b.bc");
    type(40, "reduce triage -j2 in -- ./llvm-spirv-14 @@");
    await(
        "(?m)^in/a.bc +[▁-█]+ +[\\d,]+ lines?\nin/b.bc +[▁-█]+ |^in/b.bc +[▁-█]+ +[\\d,]+ lines?\nin/a.bc +[▁-█]+ ");

    shell.ok(TMUX + "send-keys C-c");
    await("interrupted");
    shell.ok(TMUX + "send-keys 'echo status=$?' Enter");
    assertThat(await("status=130")).doesNotContain("of 2 done").doesNotContainPattern("[▁-█]");
    assertThat(shell.ok("ls triage/*.repro/reduced.ll").lines()).hasSize(2);
  }

  @Test
  void noColorTurnsColourOff() throws InterruptedException {
    start(80, "NO_COLOR=1 ");
    await(" calls, ");
    assertThat(shell.ok(TMUX + "capture-pane -pe")).doesNotContain("\033");
  }

  private void start(int columns, String settings) {
    type(columns, "stty -g >before; " + settings + "reduce -j1 a.bc -- ./llvm-spirv-14 a.bc");
  }

  private void type(int columns, String line) {
    shell.ok(TMUX + "new-session -d -x " + columns + " -y 50 env \"PATH=$PATH\" bash --norc");
    shell.ok(TMUX + "send-keys '" + line + "' Enter");
  }

  private String await(String regex) throws InterruptedException {
    String screen = "";
    for (int look = 0;
        look < MOST_LOOKS && !Pattern.compile(regex).matcher(screen).find();
        look++) {
      Thread.sleep(100);
      screen = shell.ok(TMUX + "capture-pane -pJ -S -");
    }
    assertThat(screen).containsPattern(regex);
    return screen;
  }
}
