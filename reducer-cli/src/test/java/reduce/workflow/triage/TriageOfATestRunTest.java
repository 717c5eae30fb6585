package reduce.workflow.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;

/** Real bugs of llvm-spirv 15 and spirv-val, among inputs that pass and junk. */
@Tag("slow")
@TestInstance(PER_CLASS)
class TriageOfATestRunTest {
  private static final int JUNK = 10;

  private Shell shell;
  private JsonNode index;
  private String triage;

  /** The IR cases of the corpus whose smallest inputs are in the run. */
  List<String> bugs() {
    return List.of("bitwidth", "undefid");
  }

  /** Those of the bugs whose whole input is in the run too. */
  List<String> bugsWithALargeInput() {
    return List.of("undefid");
  }

  /** How many small inputs show each bug. */
  int inputsPerBug() {
    return 1;
  }

  int passingInputs() {
    return 2;
  }

  String options() {
    return "--no-explain --keep-command ";
  }

  private int failingInputs() {
    return bugs().size() * inputsPerBug() + bugsWithALargeInput().size();
  }

  @BeforeAll
  void triageATestRun(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    triage =
        "reduce triage run --command 'llvm-spirv-15 @@ -o t.spv && spirv-val t.spv' " + options();
    shell.ok(
        "bugs='%s' large='%s' each=%d passing=%d\n"
                .formatted(
                    String.join(" ", bugs()),
                    String.join(" ", bugsWithALargeInput()),
                    inputsPerBug(),
                    passingInputs())
            + """
        set -e
        mkdir -p run/{bad,good,junk}
        for bug in $bugs; do
          for n in $(seq $each); do
            { echo 'target triple = "spir64"'; cat $CORPUS/ir-$bug/floor.ll; echo "@g$n = global i8 0"; } |
              llvm-as-15 -o "run/bad/$bug $n.bc"
          done
        done
        for bug in $large; do cp $CORPUS/ir-$bug/input.bc run/bad/$bug.bc; done
        for n in $(seq $passing); do
          printf 'target triple = "spir64"\\ndeclare void @f%d()' $n | llvm-as-15 -o run/good/$n.bc
        done
        for n in 1 2 3; do
          seq $n >run/junk/$n.txt; head -c ${n}00 /dev/zero >run/junk/$n.bin
          head -c ${n}00 $CORPUS/ir-opaque/input.bc >run/junk/$n.bc
        done
        touch run/junk/empty.ll
        """);
    assertThat(shell.ok("find run -type f").lines())
        .hasSize(failingInputs() + passingInputs() + JUNK);
    index = shell.json(triage + "--json");
  }

  @Test
  void eachBugGivesOneBundle() {
    List<Integer> inputsMostFirst =
        bugs().stream()
            .map(bug -> inputsPerBug() + (bugsWithALargeInput().contains(bug) ? 1 : 0))
            .sorted(Comparator.reverseOrder())
            .toList();
    assertThat(shell.ok("ls triage/*.repro/ISSUE.md").lines()).hasSize(bugs().size());
    assertThat(index.get("bugs"))
        .extracting(bug -> bug.get("inputs").size())
        .isEqualTo(inputsMostFirst);
    assertThat(index.get("passing")).hasSize(passingInputs());
    assertThat(index.get("unreadable")).hasSize(JUNK);
    assertThat(shell.read("triage/index.md"))
        .startsWith("# " + bugs().size() + " bugs in " + failingInputs() + " failing inputs")
        .contains("run/junk/empty.ll is empty");
  }

  @Test
  void parallelGivesTheSameBundlesThoughAJobIsKilled() throws IOException {
    shell.ok(triage + "--out-dir farm --write-jobs jobs.txt");
    assertThat(shell.read("jobs.txt").lines()).hasSize(bugs().size());
    shell.ok(
        """
        setsid bash -c "$(head -n 1 jobs.txt)" & job=$!
        until ls farm/*/.journal; do sleep 0.01; done; kill -9 -- -$job
        tail -n +2 jobs.txt | parallel --will-cite
        """);
    Shell.Done partial = shell.run(triage + "--out-dir farm --gather");
    assertThat(partial.status()).isEqualTo(1);
    assertThat(partial.out()).containsOnlyOnce("not reduced yet");

    shell.ok("head -n 2 jobs.txt | parallel --will-cite");
    assertThat(shell.json(triage + "--out-dir farm --gather --json")).isEqualTo(index);
    assertThat(shell.ok("ls farm/*.repro/ISSUE.md").lines()).hasSize(bugs().size());
  }
}
