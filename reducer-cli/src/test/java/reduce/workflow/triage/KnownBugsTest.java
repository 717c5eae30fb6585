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
import reduce.oracles.judge.FailureSpec;
import reduce.shell.Command;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.stored.Index;
import reduce.workflow.triage.TriageScenario.Assertion;

/** Monday's triage has found one bug, on the word alpha. */
class KnownBugsTest {
  private static final Assertion ALPHA = asserts("alpha", "isLegal", 10);
  private static final Assertion BETA = asserts("beta", "isSized", 70);

  private TriageScenario given;
  private String bundle;

  @BeforeEach
  void triageOnMonday(@TempDir Path directory) throws Exception {
    given = new TriageScenario(directory);
    given.build(ALPHA, BETA);
    given.input("a.txt", "alpha");
    given.input("fine.txt", "omega");
    bundle = given.triage("monday", null).bugs().get(0).bundle();
  }

  @AfterEach
  void close() {
    given.close();
  }

  private List<String> after(String known, String out) throws Exception {
    return standings(given.triage(out, known));
  }

  @Test
  void onlyWhatIsNewIsReducedAndTheKnownDirectoryStaysAsItIs() throws Exception {
    List<String> before = given.snapshotOf("monday");
    given.input("a2.txt", "alpha");
    given.input("b.txt", "beta");

    assertThat(after("monday", "tuesday")).containsExactly("new beta", "known alpha");
    assertThat(given.reduced).containsExactly("b.txt");
    assertThat(given.snapshotOf("monday")).isEqualTo(before);
    assertThat(given.directory.resolve("tuesday/" + bundle + "/repro.sh")).isExecutable();
    assertThat(after("monday", "tuesday")).containsExactly("new beta", "known alpha");
  }

  @ParameterizedTest
  @CsvSource({"tuesday, wednesday, thursday", "monday, monday, monday"})
  void aChainRemembersABugThatNoInputShows(String second, String third, String fourth)
      throws Exception {
    given.delete("in/a.txt");
    given.delete("in/fine.txt");
    assertThat(after("monday", second)).containsExactly("unseen alpha");
    if (!second.equals("monday")) {
      given.delete("monday");
    }
    given.input("b.txt", "beta");
    assertThat(after(second, third)).containsExactly("new beta", "unseen alpha");
    given.input("c.txt", "alpha");
    assertThat(after(third, fourth)).containsExactlyInAnyOrder("known alpha", "known beta");
    assertThat(given.directory.resolve(fourth).resolve(bundle).resolve("ISSUE.md")).exists();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void movedLinesAreTheSameBug(boolean hasBundle) throws Exception {
    if (!hasBundle) {
      given.delete("monday/" + bundle);
    }
    given.build(asserts("alpha", "isLegal", 1234));
    given.delete("in/a.txt");
    given.input("other.txt", "alpha");
    assertThat(after("monday", "tuesday")).containsExactly("known alpha");
    assertThat(given.reduced).isEmpty();
    assertThat(given.warnings).hasSize(hasBundle ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({"10, 50", "12, 52", "50, 10"})
  void theSameWordsOnAnotherLineAreANewBug(int known, int other) throws Exception {
    given.build(asserts("alpha", "isLegal", known), asserts("gamma", "isLegal", other));
    given.input("g.txt", "gamma");
    assertThat(after("monday", "tuesday")).containsExactly("new gamma", "known alpha");
    given.delete("in/a.txt");
    assertThat(after("monday", "wednesday")).containsExactly("new gamma", "unseen alpha");
  }

  @Test
  void aFixedBugHasGoneAndIsNewIfItComesBack() throws Exception {
    given.build(BETA);
    assertThat(after("monday", "tuesday")).containsExactly("gone alpha");
    given.build(ALPHA, BETA);
    assertThat(after("tuesday", "wednesday")).containsExactly("new alpha");
  }

  @ParameterizedTest
  @ValueSource(strings = {"monday", "tuesday"})
  void aBugBehindAFixedOneIsNewThoughItIsWordedAlike(String out) throws Exception {
    given.build(asserts("first", "isLegal", 50));
    given.delete("in/fine.txt");
    assertThat(after("monday", out)).containsExactly("new first", "unseen alpha");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo 'tool: error while loading shared libraries: libLLVM.so'; exit 127",
        "grep -q first \"$1\" && echo 'error: cannot read' && exit 1"
      })
  void aBugWhoseInputsCannotBeRunHasNotGone(String broken) throws Exception {
    given.useProcesses();
    given.buildFromShell(broken);
    assertThat(after("monday", "tuesday")).containsExactly("unseen alpha");
    assertThat(given.warnings).singleElement().asString().contains("no input could be run");
    given.build(ALPHA);
    assertThat(after("tuesday", "wednesday")).containsExactly("known alpha");
  }

  @Test
  void theBugOfAToolThatDidNotRunHasNotGone() throws Exception {
    given.useProcesses();
    given.script("other", "exit 0");
    given.spec = FailureSpec.NONE.withCommands(Command.parse("./other @@"), null);
    assertThat(given.triage("tuesday", "monday").unseen())
        .extracting(Index.Bug::remark)
        .containsExactly("this command does not run tool");
  }

  @Test
  void aScriptThatHasLostItsToolFixesNothing() throws Exception {
    given.useProcesses();
    given.script("t.sh", "./tool \"$1\" 2>&1 | grep -q Assertion");
    given.spec = FailureSpec.NONE.withTest(List.of("./t.sh"));
    given.triage("first", null);
    given.delete("tool");
    assertThat(after("first", "second")).containsExactly("unseen alpha");
  }

  @Test
  void aFailureThatSaysLittleIsKnownByItsInputOrItsResult() throws Exception {
    given.useProcesses();
    given.script("t.sh", "grep -qwE 'alpha|beta' \"$1\"");
    given.spec = FailureSpec.NONE.withTest(List.of("./t.sh"));
    given.triage("first", null);

    given.input("a2.txt", "alpha");
    assertThat(after("first", "second")).containsExactly("known alpha");
    assertThat(given.reduced).containsExactly("a2.txt");

    given.input("b.txt", "beta");
    assertThat(after("second", "third")).containsExactly("new beta", "known alpha");
    assertThat(given.reduced).containsExactly("b.txt");
  }

  @Test
  void aLibraryThatIsRebuiltUnderTheToolHidesNoNewBug() throws Exception {
    given.useProcesses();
    String library = "\"$(dirname %s/nothing)/lib\"rary".formatted(given.directory);
    given.script("library", ALPHA.shellLine());
    given.buildFromShell(". " + library);
    given.input("later.txt", "beta");
    assertThat(after("own", "own")).containsExactly("new alpha");
    given.script("library", ALPHA.shellLine() + "\n" + BETA.shellLine());
    assertThat(after("own", "own")).containsExactly("new beta", "known alpha");
  }

  @Test
  void aDirectoryOfBundlesAndZipsIsKnown() throws Exception {
    given.input("b.txt", "beta");
    Index both = given.triage("both", "monday");
    Path filed = Files.createDirectory(given.directory.resolve("filed"));
    Files.move(given.directory.resolve("monday/" + bundle), filed.resolve("bug [1]"));
    Files.copy(
        given.directory.resolve("both/" + bundle + "/repro.zip"), filed.resolve("twice.zip"));
    Files.copy(
        given.directory.resolve("both/" + both.bugs().get(0).bundle() + "/repro.zip"),
        filed.resolve("2.zip"));
    Files.writeString(filed.resolve("README"), "Bugs that we have filed.");

    Index index = given.triage("tuesday", "filed");
    assertThat(standings(index)).containsExactlyInAnyOrder("known alpha", "known beta");
    assertThat(index.bugs())
        .allSatisfy(
            bug ->
                assertThat(given.directory.resolve("tuesday/" + bug.bundle() + "/ISSUE.md"))
                    .exists());
  }

  @Test
  void writingJobsMakesNoBugKnownAndForgetsNone() throws Exception {
    given.build(BETA);
    given.input("b.txt", "beta");
    Triage first = given.survey("monday", "monday", TriageRequest.Part.JOBS);
    assertThat(first.jobs()).hasSize(1);
    first.gather();
    first.reduceAll();
    Triage again = given.survey("monday", "monday", TriageRequest.Part.JOBS);
    assertThat(again.jobs()).isEmpty();
    again.gather();

    assertThat(standings(given.survey("monday", "monday", TriageRequest.Part.GATHERING).gather()))
        .containsExactly("new beta", "gone alpha");
  }

  @Test
  void aBugThatWasNeverReducedIsStillNew() throws Exception {
    given.input("b.txt", "beta");
    given.survey("tuesday", "monday", TriageRequest.Part.GATHERING).gather();
    assertThat(after("tuesday", "wednesday")).containsExactly("new beta", "known alpha");
  }

  @Test
  void aTriageOfTheFirstReleaseIsKnown() throws Exception {
    given.useProcesses();
    Path stored =
        Path.of(
            System.getProperty("reduce.root"),
            "reducer-cli/src/test/resources/stored/version-1/triage");
    Files.writeString(given.directory.resolve("in/a.ll"), Index.in(stored).bugs().get(0).result());
    given.spec =
        FailureSpec.NONE.withCommands(
            Command.parse("llvm-as-15 @@ -o t.bc && llvm-spirv-15 t.bc"), null);
    assertThat(given.triage("tuesday", stored.toString()).bugs())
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
    given.survey("stopped", null, TriageRequest.Part.ALL);
    String index = Files.readString(given.directory.resolve("monday/index.json"));
    AtomicFiles.write(given.directory.resolve("damaged/index.json"), index.substring(0, 99));
    AtomicFiles.write(given.directory.resolve("astray/index.json"), index.replace(bundle, "../in"));

    assertThatThrownBy(() -> given.triage(out, known))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(cause);
    assertThat(given.directory.resolve(out)).doesNotExist();
  }

  @Test
  void junitFailsWhatIsNewAndUsersTextStaysText() throws Exception {
    given.input("<b>&\"]]>\033[2J\n# `x`.txt", "beta");
    given.triage("tuesday", "monday");

    Document xml =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(given.directory.resolve("tuesday/junit.xml").toFile());
    assertThat(xml.getElementsByTagName("testcase").getLength()).isEqualTo(3);
    assertThat(xml.getElementsByTagName("skipped").getLength()).isOne();
    assertThat(xml.getElementsByTagName("failure").getLength()).isOne();
    assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
        .contains("<b>&\"]]>\\x1b[2J");
    assertThat(given.directory.resolve("tuesday/index.md"))
        .content()
        .contains("New: ", "Known: ", "\\x1b[2J\\n# `x`.txt ``")
        .doesNotContain("\033");
  }
}
