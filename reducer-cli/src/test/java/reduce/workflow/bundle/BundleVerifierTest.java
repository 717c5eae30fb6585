package reduce.workflow.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.ScenarioTestBase;

/** The published script shows the failure, however the user's command starts the tool. */
class BundleVerifierTest extends ScenarioTestBase {
  @BeforeEach
  void useAScriptAsTheTool() throws IOException {
    given.useInput("a.txt", "one\nalpha\n");
    given.script("tool", "grep -q alpha \"$1\" || exit 0; echo 'LLVM ERROR: x' >&2; exit 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nice ./tool @@",
        "timeout 20 ./tool @@",
        "sh tool @@",
        "./tool @@ 2>errors.log",
        "./tool @@ 2>/dev/null",
        "./tool @@ >all.log 2>&1"
      })
  void aLauncherOrARedirectionHidesNothing(String command) throws Exception {
    given.command = command;

    assertThat(given.checkedBundle().report().warnings()).isEmpty();
  }

  @Test
  void theStatusOfTheUsersOwnTimeoutIsNoHang() throws Exception {
    given.script("tool", "grep -q alpha \"$1\" || exit 0; exit 124");
    given.command = "./tool @@";

    assertThat(given.bundle().report().confirmed()).isTrue();
  }

  @Test
  void aProgramBehindALauncherIsNotPublished() throws Exception {
    given.shell("cp \"$(command -v grep)\" finder");
    given.command = "nice ./finder -v alpha @@";
    given.regex = "one";

    assertThat(given.checkedBundle().report().main().command())
        .isEqualTo("nice finder -v alpha @@");
    assertThat(given.directory.resolve("a.repro/files")).doesNotExist();
  }

  @Test
  void aVeryLongLineOfOutputIsCut() throws Exception {
    given.script(
        "tool",
        "grep -q alpha \"$1\" || exit 0; printf '%0200000d\\nLLVM ERROR: x\\n' 0 >&2; exit 1");
    given.command = "./tool @@";

    assertThat(given.checkedBundle().report().main().output())
        .endsWith("LLVM ERROR: x")
        .hasSizeLessThan(5000);
  }
}
