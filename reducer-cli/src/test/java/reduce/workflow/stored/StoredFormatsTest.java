package reduce.workflow.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.Hosts;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.judge.Regex;
import reduce.shell.Command;
import reduce.workflow.Workflow;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.request.Fingerprints;

/** What version 1 of each format stored must open for ever. */
class StoredFormatsTest {
  private static final Path SAMPLES =
      Path.of("src/test/resources/stored/version-1").toAbsolutePath();

  @ParameterizedTest
  @CsvSource({"bundle, InvalidBitWidth, 2", "source-and-ir, InvalidFunctionCall, 3"})
  void aStoredBundleCanBeChecked(String bundle, String kind, int files) throws Exception {
    assertThat(Report.in(SAMPLES.resolve(bundle)).main().signature().kind()).isEqualTo(kind);
    try (Host host = Hosts.real(SAMPLES)) {
      assertThat(
              new BundleCheck(host, Workflow.KINDS, Path.of(bundle), FailureSpec.NONE).findings())
          .extracting(BundleCheck.Finding::status)
          .hasSize(files)
          .containsOnly(BundleCheck.Status.SAME);
    }
  }

  @Test
  void aStoredReportLosesNothingInReading() throws IOException {
    Path bundle = SAMPLES.resolve("source-and-ir");
    assertThat(Json.of(Report.in(bundle)).replace(",\n", "\n").lines())
        .containsSubsequence(
            Files.readString(bundle.resolve(Report.FILE)).replace(",\n", "\n").lines().toList());
  }

  /** The first release gave this hash for these options and this program. */
  @Test
  void theFingerprintOfATriageIsFrozen(@TempDir Path directory) throws IOException {
    Path tool = Files.writeString(directory.resolve("tool"), "#!/bin/sh\n");
    Files.setLastModifiedTime(tool, FileTime.fromMillis(1_700_000_000_000L));
    FailureSpec spec =
        new FailureSpec(
            Command.parse("./tool @@"),
            Optional.of(new Regex("a|b")),
            true,
            null,
            List.of(),
            Duration.ofSeconds(3),
            1L << 30,
            null,
            true);
    assertThat(Fingerprints.ofTriage(List.of(tool), spec, false))
        .isEqualTo("be5e3f4b0e60a1ff3a3273a22d8d564b7dd336ed36afab95e5f6282bb9db6b8f");
  }

  record Grown(int version, String old, @Json.Added String text, @Json.Added List<String> list) {}

  @Test
  void aFieldThatWasAddedIsEmptyInOlderFiles(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("a.json"), "{\"version\": 1, \"old\": \"x\"}");
    assertThat(Json.read(file, Grown.class, 1, unchanged -> {}))
        .isEqualTo(new Grown(1, "x", "", List.of()));
  }

  @Test
  void aReportWithNoResultIsDamaged(@TempDir Path bundle) throws IOException {
    String whole = Files.readString(SAMPLES.resolve("bundle/report.json"));
    Files.writeString(
        bundle.resolve(Report.FILE),
        whole.replaceFirst("(?s)\"results\": .*\"tools\"", "\"results\": [], \"tools\""));
    assertThatThrownBy(() -> Report.in(bundle))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("lists no result");
  }

  @Test
  void aStoredTriageOpens() throws IOException {
    Index index = Index.in(SAMPLES.resolve("triage"));
    assertThat(index.bugs().get(0).inputs()).containsExactly("run/a.ll");
    assertThat(index.settledBugs()).isEqualTo(index.newBugs()).hasSize(1);
    assertThat(Json.of(index).replace(",\n", "\n").lines())
        .containsSubsequence(
            Files.readString(SAMPLES.resolve("triage/index.json"))
                .replace(",\n", "\n")
                .lines()
                .toList());
    assertThat(
            Json.read(SAMPLES.resolve("triage/.survey.json"), SurveyFile.class, 1, unchanged -> {})
                .sightings())
        .extracting(SurveyFile.InputRun::kind)
        .containsExactly(CheckStatus.FAILS, CheckStatus.UNREADABLE, CheckStatus.PASSES);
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
        .isInstanceOf(UserError.class)
        .hasMessageContaining(cause);
  }
}
