package reduce.workflow.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static reduce.workflow.triage.TriageScenario.asserts;
import static reduce.workflow.triage.TriageScenario.standings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.commands.console.TriageSummary;
import reduce.engine.Signature;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.stored.Index;

/** What a nightly job relies on when nobody watches. */
class UnattendedTriageTest {
  private TriageScenario given;
  private Path out;

  @BeforeEach
  void haveOneBug(@TempDir Path directory) throws IOException {
    given = new TriageScenario(directory);
    given.build(asserts("alpha", "a", 10));
    given.input("a.txt", "alpha");
    out = directory.resolve("out");
  }

  @AfterEach
  void cleanUp() {
    given.close();
  }

  @Test
  void aBugIsNewUntilItsIndexIsSettled() throws Exception {
    Triage killed = given.survey("out", "out", TriageRequest.Part.ALL);
    killed.reduceAll();
    killed.gatherProvisionally();

    assertThat(standings(given.triage("out", "out"))).containsExactly("new alpha");
    assertThat(standings(given.triage("out", "out"))).containsExactly("known alpha");
  }

  @Test
  void aKillDuringTheFirstWriteDoesNotSpoilTheDirectory() throws Exception {
    AtomicFiles.write(out.resolve("..survey.json.123"), "{");

    assertThat(standings(given.triage("out", "out"))).containsExactly("new alpha");
  }

  @ParameterizedTest
  @ValueSource(strings = {"index.json", ".survey.json"})
  void aFileOfANewerVersionIsLeftAlone(String file) throws Exception {
    given.triage("out", null);
    Files.writeString(out.resolve(file), "{\"version\": 2}");
    List<String> before = given.snapshotOf("out");

    assertThatThrownBy(() -> given.triage("out", null)).hasMessageContaining(file);
    assertThat(given.snapshotOf("out")).isEqualTo(before);
  }

  @Test
  void aKnownBundleOfANewerVersionIsLeftAlone() throws Exception {
    String bundle = given.triage("out", "out").bugs().get(0).bundle();
    Files.writeString(out.resolve(bundle + "/report.json"), "{\"version\": 2}");
    List<String> before = given.snapshotOf("out");

    assertThatThrownBy(() -> given.triage("out", "out")).hasMessageContaining("newer version");
    assertThat(given.snapshotOf("out")).isEqualTo(before);
  }

  @Test
  void aReductionThatRanOutOfTimeIsMarkedAndGoesOn() throws Exception {
    Path report = out.resolve(given.triage("out", null).bugs().get(0).bundle() + "/report.json");
    Files.writeString(report, Files.readString(report).replace("\"finished\"", "\"out_of_time\""));
    Index index = given.survey("out", null, TriageRequest.Part.GATHERING).gather();

    assertThat(List.of(TriageSummary.of(index, out), IndexPage.of(index), JunitReport.of(index)))
        .allSatisfy(text -> assertThat(text).containsIgnoringCase("unfinished"));
    assertThat(JunitReport.of(index)).doesNotContain("alpha", index.bugs().get(0).command());
    assertThat(given.triage("out", null).bugs().get(0).state()).isEqualTo(Index.State.FINISHED);
  }

  @Test
  void theSummaryListsTheWordsThatEachReportHas() throws Exception {
    assertThat(TriageSummary.of(given.triage("out", null), out)).containsPattern("Public .*alpha");
  }

  @Test
  void junitQuotesNoCommandOfABugThatIsNotReduced() throws Exception {
    assertThat(JunitReport.of(given.survey("out", null, TriageRequest.Part.GATHERING).gather()))
        .contains("not reduced yet")
        .doesNotContain("@@", "alpha");
  }

  @Test
  void junitHasATestOnAQuietNight() {
    assertThat(testNames()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Foo.cpp:8"})
  void bugsThatFailInTheSameWordsKeepTheirOwnNames(String location) {
    Signature signature = new Signature("tool", "hang", "", location, List.of());
    Index.Bug first =
        Index.Bug.of("b.repro", Index.State.FINISHED, signature, "", "tool", "beta", List.of());
    Index.Bug second =
        Index.Bug.of("a.repro", Index.State.FINISHED, signature, "", "tool", "alpha", List.of());

    assertThat(testNames(second, first.knownIn("b.repro")))
        .doesNotHaveDuplicates()
        .endsWith(testNames(first).get(0));
  }

  private static List<String> testNames(Index.Bug... bugs) {
    Index index =
        new Index(
            1,
            List.of(bugs),
            List.of(),
            List.of(),
            List.of(),
            true,
            false,
            List.of(),
            List.of(),
            List.of());
    return Pattern.compile("<testcase [^>]*>")
        .matcher(JunitReport.of(index))
        .results()
        .map(found -> found.group())
        .toList();
  }
}
