package reduce.workflow.triage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;

/** 200 files: five real bugs of llvm-spirv 15 and spirv-val, inputs that pass, and junk. */
@Tag("slow")
class TriageTest {
  private static final String TRIAGE =
      "reduce triage run --command 'llvm-spirv-15 @@ -o t.spv && spirv-val t.spv' ";

  @TempDir static Path directory;
  private static Shell shell;
  private static JsonNode index;

  @BeforeAll
  static void triageATestRun() throws IOException {
    shell = new Shell(directory);
    shell.ok(
        """
        set -e
        mkdir -p run/{bad,good,junk}
        for bug in bitwidth loopexits opaque recdbg undefid; do
          for n in $(seq 30); do
            { echo 'target triple = "spir64"'; cat $CORPUS/ir-$bug/floor.ll; echo "@g$n = global i8 0"; } |
              llvm-as-15 -o "run/bad/$bug $n.bc"
          done
        done
        for bug in opaque undefid recdbg; do cp $CORPUS/ir-$bug/input.bc run/bad/$bug.bc; done
        for n in $(seq 37); do
          printf 'target triple = "spir64"\\ndeclare void @f%d()' $n | llvm-as-15 -o run/good/$n.bc
        done
        for n in 1 2 3; do
          seq $n >run/junk/$n.txt; head -c ${n}00 /dev/zero >run/junk/$n.bin
          head -c ${n}00 $CORPUS/ir-opaque/input.bc >run/junk/$n.bc
        done
        touch run/junk/empty.ll
        test $(find run -type f | wc -l) = 200
        """);
    index = shell.json(TRIAGE + "--json");
  }

  @Test
  void fiveBugsGiveFiveBundles() {
    assertThat(shell.ok("ls triage/*.repro/ISSUE.md").lines()).hasSize(5);
    assertThat(index.get("bugs"))
        .extracting(bug -> bug.get("inputs").size())
        .containsExactly(31, 31, 31, 30, 30);
    assertThat(index.get("passing")).hasSize(37);
    assertThat(index.get("unreadable")).hasSize(10);
    assertThat(shell.read("triage/index.md"))
        .startsWith("# 5 bugs in 153 failing inputs")
        .contains("run/junk/empty.ll is empty");
  }

  @Test
  void parallelGivesTheSameFiveThoughAJobIsKilled() throws IOException {
    shell.ok(TRIAGE + "--out-dir farm --write-jobs jobs.txt");
    assertThat(shell.read("jobs.txt").lines()).hasSize(5);
    shell.ok(
        """
        setsid bash -c "$(head -n 1 jobs.txt)" & job=$!
        until ls farm/*/.journal; do sleep 0.01; done; kill -9 -- -$job
        tail -n +2 jobs.txt | parallel --will-cite
        """);
    Shell.Done partial = shell.run(TRIAGE + "--out-dir farm --gather");
    assertThat(partial.status()).isEqualTo(1);
    assertThat(partial.out()).containsOnlyOnce("not reduced yet");

    shell.ok("head -n 2 jobs.txt | parallel --will-cite");
    assertThat(shell.json(TRIAGE + "--out-dir farm --gather --json")).isEqualTo(index);
    assertThat(shell.ok("ls farm/*.repro/ISSUE.md").lines()).hasSize(5);
  }

  @Test
  void aSecondRunDoesOnlyTheNewWork(@TempDir Path grown) {
    Shell user = new Shell(grown);
    user.ok(
        """
        printf '#!/bin/sh\\necho >>%s/calls\\nexec llvm-spirv-14 "$@"\\n' $PWD >llvm-spirv-14; chmod +x llvm-spirv-14
        mkdir run; cp $CORPUS/ir-freeze/input.bc run/large.bc
        """);
    String triage = ": >calls; reduce triage run -- ./llvm-spirv-14 @@";
    user.ok(triage);
    user.ok("llvm-as-14 $CORPUS/ir-freeze/floor.ll -o run/small.bc");
    assertThat(user.ok(triage)).contains("2 inputs", "1 bug;");
    assertThat(user.read("calls").length()).isBetween(2, 3);
    user.ok(triage);
    assertThat(user.read("calls")).as("one run, to see that the tool is as it was").hasSize(1);
  }

  @Test
  void twoBuildsThatShowOneBugGiveOneBundle(@TempDir Path mixed) throws IOException {
    Shell user = new Shell(mixed);
    user.ok(
        "mkdir run; for v in 14 19; do llvm-as-$v $CORPUS/ir-bitwidth/floor.ll -o run/$v.bc; done");
    assertThat(user.json("reduce triage run --oracle InvalidBitWidth --json").get("bugs"))
        .singleElement()
        .extracting(bug -> bug.get("inputs").size())
        .isEqualTo(2);
    assertThat(user.ok("ls -d triage/*.repro").lines()).hasSize(1);
  }

  @Test
  void anyNameStaysOneWordOfOneJob(@TempDir Path odd) {
    Shell user = new Shell(odd);
    user.ok(
        "mkdir ./-run; llvm-as-15 $CORPUS/ir-bitwidth/floor.ll -o $'./-run/it\\'s\\n$(touch ran) {}.bc'");
    user.ok(
        "reduce triage ./-run --write-jobs jobs -- llvm-spirv-15 @@; parallel --will-cite <jobs");
    assertThat(user.read("jobs").lines()).hasSize(1);
    assertThat(user.ok("reduce triage ./-run --gather -- llvm-spirv-15 @@")).contains("1 bug;");
    assertThat(odd.resolve("ran")).doesNotExist();
  }
}
