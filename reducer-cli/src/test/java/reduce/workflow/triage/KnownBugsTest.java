package reduce.workflow.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static reduce.workflow.triage.TriageScenario.asserts;
import static reduce.workflow.triage.TriageScenario.standings;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import reduce.oracles.UserError;
import reduce.shell.Command;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.request.FailureSpec;
import reduce.workflow.stored.Index;

/** Monday's triage has found one bug, on the word alpha. */
class KnownBugsTest {
  private static final String ALPHA = asserts("alpha", "isLegal", 10);
  private static final String BETA = asserts("beta", "isSized", 70);

  private TriageScenario nightly;
  private String bundle;

  @BeforeEach
  void triageOnMonday(@TempDir Path directory) throws Exception {
    nightly = new TriageScenario(directory);
    nightly.build(ALPHA, BETA);
    nightly.input("a.txt", "alpha");
    nightly.input("fine.txt", "omega");
    bundle = nightly.triage("monday", null).bugs().get(0).bundle();
  }

  @AfterEach
  void close() {
    nightly.close();
  }

  private List<String> after(String known, String out) throws Exception {
    return standings(nightly.triage(out, known));
  }

  @Test
  void onlyWhatIsNewIsReducedAndTheKnownDirectoryStaysAsItIs() throws Exception {
    List<String> before = nightly.snapshotOf("monday");
    nightly.input("a2.txt", "alpha");
    nightly.input("b.txt", "beta");

    assertThat(after("monday", "tuesday")).containsExactly("new beta", "known alpha");
    assertThat(nightly.reduced).containsExactly("b.txt");
    assertThat(nightly.snapshotOf("monday")).isEqualTo(before);
    assertThat(nightly.directory.resolve("tuesday/" + bundle + "/repro.sh")).isExecutable();
    assertThat(after("monday", "tuesday")).containsExactly("new beta", "known alpha");
  }

  @ParameterizedTest
  @CsvSource({"tuesday, wednesday, thursday", "monday, monday, monday"})
  void aChainRemembersABugThatNoInputShows(String second, String third, String fourth)
      throws Exception {
    nightly.delete("in/a.txt");
    nightly.delete("in/fine.txt");
    assertThat(after("monday", second)).containsExactly("unseen alpha");
    if (!second.equals("monday")) {
      nightly.delete("monday");
    }
    nightly.input("b.txt", "beta");
    assertThat(after(second, third)).containsExactly("new beta", "unseen alpha");
    nightly.input("c.txt", "alpha");
    assertThat(after(third, fourth)).containsExactlyInAnyOrder("known alpha", "known beta");
    assertThat(nightly.directory.resolve(fourth).resolve(bundle).resolve("ISSUE.md")).exists();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void movedLinesAreTheSameBug(boolean hasBundle) throws Exception {
    if (!hasBundle) {
      nightly.delete("monday/" + bundle);
    }
    nightly.build(asserts("alpha", "isLegal", 1234));
    nightly.delete("in/a.txt");
    nightly.input("other.txt", "alpha");
    assertThat(after("monday", "tuesday")).containsExactly("known alpha");
    assertThat(nightly.reduced).isEmpty();
    assertThat(nightly.warnings).hasSize(hasBundle ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({"10, 50", "12, 52", "50, 10"})
  void theSameWordsOnAnotherLineAreANewBug(int known, int other) throws Exception {
    nightly.build(asserts("alpha", "isLegal", known), asserts("gamma", "isLegal", other));
    nightly.input("g.txt", "gamma");
    assertThat(after("monday", "tuesday")).containsExactly("new gamma", "known alpha");
    nightly.delete("in/a.txt");
    assertThat(after("monday", "wednesday")).containsExactly("new gamma", "unseen alpha");
  }

  @Test
  void aFixedBugHasGoneAndIsNewIfItComesBack() throws Exception {
    nightly.build(BETA);
    assertThat(after("monday", "tuesday")).containsExactly("gone alpha");
    nightly.build(ALPHA, BETA);
    assertThat(after("tuesday", "wednesday")).containsExactly("new alpha");
  }

  @ParameterizedTest
  @ValueSource(strings = {"monday", "tuesday"})
  void aBugBehindAFixedOneIsNewThoughItIsWordedAlike(String out) throws Exception {
    nightly.build(asserts("first", "isLegal", 50));
    nightly.delete("in/fine.txt");
    assertThat(after("monday", out)).containsExactly("new first", "unseen alpha");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo 'tool: error while loading shared libraries: libLLVM.so'; exit 127",
        "grep -q first \"$1\" && echo 'error: cannot read' && exit 1"
      })
  void aBugWhoseInputsCannotBeRunHasNotGone(String broken) throws Exception {
    nightly.build(broken);
    assertThat(after("monday", "tuesday")).containsExactly("unseen alpha");
    assertThat(nightly.warnings).singleElement().asString().contains("no input could be run");
    nightly.build(ALPHA);
    assertThat(after("tuesday", "wednesday")).containsExactly("known alpha");
  }

  @Test
  void theBugOfAToolThatDidNotRunHasNotGone() throws Exception {
    nightly.script("other", "exit 0");
    nightly.spec = FailureSpec.NONE.withCommands(Command.parse("./other @@"), null);
    assertThat(nightly.triage("tuesday", "monday").unseen())
        .extracting(Index.Bug::remark)
        .containsExactly("this command does not run tool");
  }

  @Test
  void aScriptThatHasLostItsToolFixesNothing() throws Exception {
    nightly.script("t.sh", "./tool \"$1\" 2>&1 | grep -q Assertion");
    nightly.spec = FailureSpec.NONE.withTest(List.of("./t.sh"));
    nightly.triage("first", null);
    nightly.delete("tool");
    assertThat(after("first", "second")).containsExactly("unseen alpha");
  }

  @Test
  void aFailureThatSaysLittleIsKnownByItsInputOrItsResult() throws Exception {
    nightly.script("t.sh", "grep -qwE 'alpha|beta' \"$1\"");
    nightly.spec = FailureSpec.NONE.withTest(List.of("./t.sh"));
    nightly.triage("first", null);

    nightly.input("a2.txt", "alpha");
    assertThat(after("first", "second")).containsExactly("known alpha");
    assertThat(nightly.reduced).containsExactly("a2.txt");

    nightly.input("b.txt", "beta");
    assertThat(after("second", "third")).containsExactly("new beta", "known alpha");
    assertThat(nightly.reduced).containsExactly("b.txt");
  }

  @Test
  void aLibraryThatIsRebuiltUnderTheToolHidesNoNewBug() throws Exception {
    String library = "\"$(dirname %s/nothing)/lib\"rary".formatted(nightly.directory);
    nightly.script("library", ALPHA);
    nightly.build(". " + library);
    nightly.input("later.txt", "beta");
    assertThat(after("own", "own")).containsExactly("new alpha");
    nightly.script("library", ALPHA + "\n" + BETA);
    assertThat(after("own", "own")).containsExactly("new beta", "known alpha");
  }

  @Test
  void aDirectoryOfBundlesAndZipsIsKnown() throws Exception {
    nightly.input("b.txt", "beta");
    Index both = nightly.triage("both", "monday");
    Path filed = Files.createDirectory(nightly.directory.resolve("filed"));
    Files.move(nightly.directory.resolve("monday/" + bundle), filed.resolve("bug [1]"));
    Files.copy(
        nightly.directory.resolve("both/" + bundle + "/repro.zip"), filed.resolve("twice.zip"));
    Files.copy(
        nightly.directory.resolve("both/" + both.bugs().get(0).bundle() + "/repro.zip"),
        filed.resolve("2.zip"));
    Files.writeString(filed.resolve("README"), "Bugs that we have filed.");

    Index index = nightly.triage("tuesday", "filed");
    assertThat(standings(index)).containsExactlyInAnyOrder("known alpha", "known beta");
    assertThat(index.bugs())
        .allSatisfy(
            bug ->
                assertThat(nightly.directory.resolve("tuesday/" + bug.bundle() + "/ISSUE.md"))
                    .exists());
  }

  @Test
  void writingJobsMakesNoBugKnownAndForgetsNone() throws Exception {
    nightly.build(BETA);
    nightly.input("b.txt", "beta");
    Triage first = nightly.survey("monday", "monday", TriageRequest.Part.JOBS);
    assertThat(first.jobs()).hasSize(1);
    first.gather();
    first.reduceAll();
    Triage again = nightly.survey("monday", "monday", TriageRequest.Part.JOBS);
    assertThat(again.jobs()).isEmpty();
    again.gather();

    assertThat(standings(nightly.survey("monday", "monday", TriageRequest.Part.GATHERING).gather()))
        .containsExactly("new beta", "gone alpha");
  }

  @Test
  void aBugThatWasNeverReducedIsStillNew() throws Exception {
    nightly.input("b.txt", "beta");
    nightly.survey("tuesday", "monday", TriageRequest.Part.GATHERING).gather();
    assertThat(after("tuesday", "wednesday")).containsExactly("new beta", "known alpha");
  }

  @Test
  void aTriageOfTheFirstReleaseIsKnown() throws Exception {
    Path stored =
        Path.of(
            System.getProperty("reduce.root"),
            "reducer-cli/src/test/resources/stored/version-1/triage");
    Files.writeString(
        nightly.directory.resolve("in/a.ll"), Index.in(stored).bugs().get(0).result());
    nightly.spec =
        FailureSpec.NONE.withCommands(
            Command.parse("llvm-as-15 @@ -o t.bc && llvm-spirv-15 t.bc"), null);
    assertThat(nightly.triage("tuesday", stored.toString()).bugs())
        .extracting(Index.Bug::known)
        .containsExactly(true);
  }

  @ParameterizedTest
  @CsvSource({
    "none, tuesday, is not a directory",
    "monday, monday/inner, is inside the other",
    "tuesday/inner, tuesday, is inside the other",
    "stopped, tuesday, did not end",
    "damaged, tuesday, index.json is damaged",
    "astray, tuesday, is not the name of a bundle"
  })
  void aKnownDirectoryThatMightLoseBugsIsAnErrorBeforeAnyWork(
      String known, String out, String cause) throws Exception {
    nightly.survey("stopped", null, TriageRequest.Part.ALL);
    String index = Files.readString(nightly.directory.resolve("monday/index.json"));
    AtomicFiles.write(nightly.directory.resolve("damaged/index.json"), index.substring(0, 99));
    AtomicFiles.write(
        nightly.directory.resolve("astray/index.json"), index.replace(bundle, "../in"));

    assertThatThrownBy(() -> nightly.triage(out, known))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(cause);
    assertThat(nightly.directory.resolve(out)).doesNotExist();
  }

  @Test
  void junitFailsWhatIsNewAndUsersTextStaysText() throws Exception {
    nightly.input("<b>&\"]]>\033[2J\n# `x`.txt", "beta");
    nightly.triage("tuesday", "monday");

    Document xml =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(nightly.directory.resolve("tuesday/junit.xml").toFile());
    assertThat(xml.getElementsByTagName("testcase").getLength()).isEqualTo(3);
    assertThat(xml.getElementsByTagName("skipped").getLength()).isOne();
    assertThat(xml.getElementsByTagName("failure").getLength()).isOne();
    assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
        .contains("<b>&\"]]>\\x1b[2J");
    assertThat(nightly.directory.resolve("tuesday/index.md"))
        .content()
        .contains("New: ", "Known: ", "\\x1b[2J\\n# `x`.txt ``")
        .doesNotContain("\033");
  }
}
