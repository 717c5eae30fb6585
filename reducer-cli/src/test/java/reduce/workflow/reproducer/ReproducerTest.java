package reduce.workflow.reproducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.failure.Headline;
import reduce.shell.Command;
import reduce.workflow.Workflow;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Request;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.Index;
import reduce.workflow.triage.Triage;
import reduce.workflow.triage.TriageListener;
import reduce.workflow.triage.TriageRequest;

/** Every subcommand gives the same answer to whether a file fails. */
class ReproducerTest extends ScenarioTestBase {
  private Index triage() throws Exception {
    Request request = given.request();
    Path directory = given.directory.resolve("triage");
    TriageRequest all =
        new TriageRequest(
                Map.of(),
                directory,
                request.spec(),
                request.settings(),
                null,
                TriageRequest.Part.ALL)
            .ofFilesIn(List.of(given.input));
    return Triage.survey(Workflow.on(given.host()), all, new TriageListener() {}).gather();
  }

  @Test
  void aFileThatFailsOnlyAsItWasSavedFailsEverywhere() throws Exception {
    given.useFakeTool(
        "one\r\nalpha\r\ntwo\r\n",
        (flags, text, limit) ->
            text.contains("alpha\r") || flags.contains("repro.sh")
                ? "LLVM ERROR: x"
                : FakeTool.PASSES);

    assertThat(given.check().status()).isEqualTo(CheckStatus.FAILS);
    assertThat(triage().bugs()).hasSize(1);
    assertThat(given.checkedBundle().steps().get(0).text())
        .contains("alpha\r")
        .doesNotContain("one");
  }

  @Test
  void aFileThatTheToolCannotParseAsItWasSavedGivesTheCleanFilesResult() throws Exception {
    given.useFakeTool(
        "one\r\n",
        (flags, text, limit) ->
            text.contains("\r") ? "a.ll:1:4: error: expected top-level entity" : FakeTool.PASSES);

    assertThat(given.check().status()).isEqualTo(CheckStatus.PASSES);
    assertThat(triage().passing()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"'a.txt:1:1: error: no such name', 1, 0", "Invalid bitcode signature, 0, 1"})
  void onlyAFileThatTheToolCannotParseIsUnreadable(String output, int failing, int unreadable)
      throws Exception {
    given.useFakeTool("one\n", (flags, text, limit) -> output);
    Index index = triage();

    assertThat(index.failingOtherwise()).hasSize(failing);
    assertThat(index.unreadable()).hasSize(unreadable);
  }

  @Test
  void aFileThatTheCommandNamesIsPartOfTheTestCaseAsItWasAtTheStart() throws Exception {
    given.useInput("words.list", "alpha\n");
    given.useInput("a.txt", "one\nalpha\ntwo\n");
    given.script("tool", "grep -qf \"$2\" \"$1\" || exit 0; echo 'LLVM ERROR: x' >&2; exit 1");
    given.command = "./tool @@ words.list";
    given.listener =
        new Listener() {
          @Override
          public void found(Command command, Headline failure) {
            assertThatCode(() -> given.shell("echo two >words.list")).doesNotThrowAnyException();
          }
        };

    assertThat(given.bundle().steps().get(0).text().strip()).isEqualTo("alpha");
    assertThat(given.shell("cat a.repro/files/*.list")).isEqualTo("alpha\n");
  }
}
