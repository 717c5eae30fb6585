package reduce.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.oracles.Criteria;
import reduce.oracles.Refusal;
import reduce.workflow.bundle.Recheck;
import reduce.workflow.bundle.Report;
import reduce.workflow.files.JsonFile;
import reduce.workflow.files.JsonText;
import reduce.workflow.triage.Index;
import reduce.workflow.triage.Sighting;
import reduce.workflow.triage.SurveyFile;

/** What version 1 of each format stored must open for ever. */
class StoredFormatsTest {
  private static final Path SAMPLES =
      Path.of("src/test/resources/stored/version-1").toAbsolutePath();

  @Test
  void aStoredBundleCanBeChecked() throws Exception {
    Criteria asRecorded = new Criteria(null, null, false, null, List.of(), null, null, null, true);
    assertThat(Report.in(SAMPLES.resolve("bundle")).main().signature().kind())
        .isEqualTo("InvalidBitWidth");
    assertThat(Recheck.of(SAMPLES.resolve("bundle"), asRecorded))
        .extracting(Recheck.Finding::status)
        .containsExactly(Recheck.Status.SAME, Recheck.Status.SAME);
  }

  @Test
  void aStoredTriageOpens() throws IOException {
    Index index = JsonFile.read(SAMPLES.resolve("triage/index.json"), Index.class, 1);
    assertThat(index.bugs().get(0).inputs()).containsExactly("run/a.ll");
    assertThat(JsonText.of(index))
        .isEqualTo(Files.readString(SAMPLES.resolve("triage/index.json")));
    assertThat(
            JsonFile.read(SAMPLES.resolve("triage/.survey.json"), SurveyFile.class, 1).sightings())
        .extracting(Sighting::kind)
        .containsExactly(FirstRun.Kind.FAILS, FirstRun.Kind.UNREADABLE, FirstRun.Kind.PASSES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"version\": 2} | is of version 2",
        "{\"version\": 1} | is damaged",
        "{\"vers | is damaged"
      })
  void anotherVersionOrDamageIsNamed(String json, String cause, @TempDir Path bundle)
      throws IOException {
    Files.writeString(bundle.resolve("report.json"), json);
    assertThatThrownBy(() -> Report.in(bundle))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }
}
