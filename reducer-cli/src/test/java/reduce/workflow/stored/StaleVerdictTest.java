package reduce.workflow.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.Workflow;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.request.Request;
import reduce.workflow.triage.Triage;
import reduce.workflow.triage.TriageListener;
import reduce.workflow.triage.TriageRequest;

/** What was stored is tested against the present, and a missing tool is no fixed one. */
class StaleVerdictTest extends ScenarioTestBase {
  /** No word of it names the tool, so no fingerprint can follow. */
  private static final String HIDING = "\"$(dirname %s/nothing)/to\"ol \"$1\" 2>/dev/null";

  @BeforeEach
  void useAScript() throws IOException {
    given.useInput("a.txt", "alpha\nbeta\nomega\n");
    given.script("tool", "grep -q alpha \"$1\"");
    given.command = null;
    given.test = List.of("./t.sh");
  }

  @ParameterizedTest
  @ValueSource(strings = {"./tool \"$1\"", HIDING})
  void aToolThatIsRebuiltBehindAScriptGetsAResultOfItsOwn(String script) throws Exception {
    given.script("t.sh", script.formatted(given.directory));
    given.bundle();
    given.script("tool", "grep -q omega \"$1\"");

    assertThat(given.bundle().steps().get(0).text().strip()).isEqualTo("omega");
    assertThat(given.read("a.repro/reduced.txt").strip()).isEqualTo("alpha");
  }

  @Test
  void aResultThatStopsFailingDuringTheRunGetsNoReport() throws Exception {
    AtomicBoolean isFixed = new AtomicBoolean();
    given.test = List.of();
    given.useFakeTool(
        "one\nalpha\n",
        (flags, text, limit) -> {
          isFixed.compareAndSet(false, flags.contains("repro.sh"));
          return text.contains("alpha") && !isFixed.get() ? "LLVM ERROR: x" : FakeTool.PASSES;
        });

    assertThatThrownBy(given::bundle).hasMessageContaining("no longer fails");
    assertThat(given.directory.resolve("a.repro/ISSUE.md")).doesNotExist();
  }

  @Test
  void aResultMustFailUnderTheCommandThatTheUserGave() throws Exception {
    given.test = List.of();
    given.useFakeTool(
        "alpha\nbeta\n",
        (flags, text, limit) ->
            text.contains("alpha") && (text.contains("beta") || !flags.contains("--safe"))
                ? "LLVM ERROR: x"
                : FakeTool.PASSES);
    given.command = "./tool @@ --safe";
    given.keepCommand = false;

    assertThat(given.result().text()).contains("beta");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "./tool \"$1\"",
        "./tool \"$1\" 2>&1 | cat >/dev/null; ./tool \"$1\" 2>/dev/null || exit 1"
      })
  void checkSaysFixedOnlyIfTheToolRan(String script) throws Exception {
    given.script("t.sh", script);
    given.bundle();
    assertThat(given.check("a.repro")).containsOnly(BundleCheck.Status.SAME);

    given.script("tool", "exit 1");
    assertThat(given.check("a.repro")).containsOnly(BundleCheck.Status.FIXED);

    Files.delete(given.directory.resolve("tool"));
    assertThat(given.check("a.repro")).containsOnly(BundleCheck.Status.DIFFERENT);

    given.shell("rm -r a.repro/.local");
    assertThat(given.check("a.repro")).containsOnly(BundleCheck.Status.DIFFERENT);
  }

  @Test
  void aTriageFindsTheBugsOfAToolThatIsRebuiltBehindAScript() throws Exception {
    given.shell("mkdir in; mv a.txt in/; printf 'gamma\\nbeta\\ndelta\\nepsilon\\n' >in/b.txt");
    given.script("t.sh", HIDING.formatted(given.directory));
    assertThat(triage().bugs()).extracting(bug -> bug.result().strip()).containsExactly("alpha");

    given.script("tool", "grep -q beta \"$1\"");
    Index index = triage();
    assertThat(index.bugs()).extracting(bug -> bug.result().strip()).containsExactly("beta");
    assertThat(index.passing()).isEmpty();
  }

  private Index triage() throws Exception {
    Request request = given.request();
    Triage triage =
        Triage.survey(
            Workflow.on(given.host()),
            new TriageRequest(
                    Map.of(),
                    given.directory.resolve("triage"),
                    request.spec(),
                    request.settings(),
                    null,
                    TriageRequest.Part.ALL)
                .ofFilesIn(List.of(given.directory.resolve("in"))),
            new TriageListener() {});
    triage.reduceAll();
    return triage.gather();
  }
}
