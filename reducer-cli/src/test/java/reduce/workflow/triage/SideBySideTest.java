package reduce.workflow.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.workflow.triage.TriageScenario.asserts;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.Signature;
import reduce.workflow.stored.Index;

/** What a triage shares among its groups: the workers, and gdb. */
class SideBySideTest {
  private TriageScenario given;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    given = new TriageScenario(directory);
  }

  @AfterEach
  void close() {
    given.close();
  }

  private void useThreeBugs() throws IOException {
    given.build(asserts("alpha", "a", 1), asserts("beta", "b", 2), asserts("gamma", "c", 3));
    for (String word : List.of("alpha", "beta", "gamma", "omega")) {
      given.input(word + "_1.txt", word);
      given.input(word + "_22.txt", word);
    }
  }

  @Test
  void theIndexIsTheSameAtAnyNumberOfJobs() throws Exception {
    useThreeBugs();
    Index alone = given.triage("one", null);
    given.jobs = 8;
    assertThat(given.triage("eight", null)).isEqualTo(alone);
    assertThat(alone.bugs()).hasSize(3).noneMatch(Index.Bug::isPending);
  }

  @Test
  void theGroupsShareTheJobs() throws Exception {
    useThreeBugs();
    given.jobs = 8;
    assertThat(given.survey("out", null, TriageRequest.Part.ALL).jobs())
        .extracting(job -> job.request().settings().jobs())
        .containsExactly(3, 3, 2);
  }

  @Test
  void theFirstRunsOfABugThatNamesItsOwnLineNeedNoGdb() throws Exception {
    assertThat(bugsAfter("echo \"tool: types.cpp:7: void f(): Assertion \\`t' failed.\""))
        .extracting(Signature::location)
        .containsExactly("types.cpp:7");
    assertThat(given.directory.resolve("gdb.log")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {":", "echo \"tool: Casting.h:7: void f(): Assertion \\`t' failed.\""})
  void crashesThatOnlyGdbTellsApartStayApart(String print) throws Exception {
    assertThat(bugsAfter(print))
        .extracting(bug -> bug.frames().get(bug.frames().size() - 1))
        .containsExactly("alphaPass", "betaPass");
  }

  /** The signature of each bug, where a stand-in for gdb counts its runs and blames the input. */
  private List<Signature> bugsAfter(String print) throws Exception {
    given.useProcesses();
    given.buildFromShell(print, "exit 139");
    given.script(
        "bin/gdb",
        """
        echo >>%s/gdb.log
        for input; do :; done
        printf 'reduce: frames after 0 forks\\n#0 0x1 in %%sPass::run ()\\n' "$(sed -n 2p "$input")"
        """
            .formatted(given.directory));
    given.jobs = 4;
    for (String name : List.of("a.txt", "aa.txt", "aaa.txt")) {
      given.input(name, "alpha");
      given.input("bbbb" + name, "beta");
    }
    return given.survey("out", null, TriageRequest.Part.ALL).gather().bugs().stream()
        .map(Index.Bug::signature)
        .toList();
  }
}
