package reduce.workflow.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;

class NewerFilesTest extends ScenarioTestBase {
  private Path bundle;

  @BeforeEach
  void reduceOnce() throws Exception {
    given.useFakeTool(
        "one\nalpha\n",
        (flags, text, limit) -> text.contains("alpha") ? "LLVM ERROR: no" : FakeTool.PASSES);
    bundle = given.directory.resolve(given.bundle().directory());
  }

  @ParameterizedTest
  @CsvSource({
    "report.json, {\"version\": 2}",
    ".local/original.json, {\"version\": 2}",
    ".journal, reduce-journal 2 with no line end"
  })
  void aFileOfANewerVersionIsNamedAndLeftAlone(String file, String text) throws Exception {
    Files.writeString(bundle.resolve(file), text);

    assertThatThrownBy(() -> given.reduceIn("a.repro")).hasMessageContainingAll(file, "newer");
    assertThat(given.bundle().directory()).hasFileName("a.repro.2");
    assertThat(bundle.resolve(file)).hasContent(text);
  }

  @Test
  void aDamagedReportIsWrittenAnew() throws Exception {
    Files.writeString(bundle.resolve(Report.FILE), "{\"vers");
    given.bundle();

    assertThat(Report.in(bundle).finished()).isTrue();
  }
}
