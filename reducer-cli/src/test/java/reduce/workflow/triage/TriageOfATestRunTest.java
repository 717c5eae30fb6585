package reduce.workflow.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;

/** Five real bugs of llvm-spirv 15 and spirv-val, among inputs that pass and junk. */
@Tag("slow")
@TestInstance(PER_CLASS)
class TriageOfATestRunTest {
  private static final int JUNK = 10;

  private Shell shell;
  private JsonNode index;
  private String triage;

  /** How many small inputs show each bug. Three of the bugs have one large input besides. */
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
    return 5 * inputsPerBug() + 3;
  }

  @BeforeAll
  void triageATestRun(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    triage =
        "reduce triage run --command 'llvm-spirv-15 @@ -o t.spv && spirv-val t.spv' " + options();
    shell.ok(
        "each=%d passing=%d\n".formatted(inputsPerBug(), passingInputs())
            + """
        set -e
        mkdir -p run/{bad,good,junk}
        for bug in bitwidth loopexits opaque recdbg undefid; do
          for n in $(seq $each); do
            { echo 'target triple = "spir64"'; cat $CORPUS/ir-$bug/floor.ll; echo "@g$n = global i8 0"; } |
              llvm-as-15 -o "run/bad/$bug $n.bc"
          done
        done
        for bug in opaque undefid recdbg; do cp $CORPUS/ir-$bug/input.bc run/bad/$bug.bc; done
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
  void fiveBugsGiveFiveBundles() {
    int each = inputsPerBug();
    assertThat(shell.ok("ls triage/*.repro/ISSUE.md").lines()).hasSize(5);
    assertThat(index.get("bugs"))
        .extracting(bug -> bug.get("inputs").size())
        .containsExactly(each + 1, each + 1, each + 1, each, each);
    assertThat(index.get("passing")).hasSize(passingInputs());
    assertThat(index.get("unreadable")).hasSize(JUNK);
    assertThat(shell.read("triage/index.md"))
        .startsWith("# 5 bugs in " + failingInputs() + " failing inputs")
        .contains("run/junk/empty.ll is empty");
  }

  @Test
  void parallelGivesTheSameFiveThoughAJobIsKilled() throws IOException {
    shell.ok(triage + "--out-dir farm --write-jobs jobs.txt");
    assertThat(shell.read("jobs.txt").lines()).hasSize(5);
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
    assertThat(shell.ok("ls farm/*.repro/ISSUE.md").lines()).hasSize(5);
  }
}
