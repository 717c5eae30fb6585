package reduce.workflow.triage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;

/** The triage command, with real tools and the smallest inputs. */
@Tag("slow")
class TriageTest {
  @Test
  void aSecondRunDoesOnlyTheNewWork(@TempDir Path grown) {
    Shell user = new Shell(grown);
    user.ok(
        """
        printf '#!/bin/sh\\necho >>%s/calls\\nexec llvm-spirv-14 "$@"\\n' $PWD >llvm-spirv-14; chmod +x llvm-spirv-14
        mkdir run; { cat $CORPUS/ir-freeze/floor.ll; echo "@more = global i8 0"; } | llvm-as-14 -o run/large.bc
        """);
    String triage = ": >calls; reduce triage run --no-explain -- ./llvm-spirv-14 @@";
    user.ok(triage);
    user.ok("llvm-as-14 $CORPUS/ir-freeze/floor.ll -o run/small.bc");
    assertThat(user.ok(triage)).contains("2 inputs", "1 bug;");
    assertThat(user.read("calls").length()).as("first runs, and no reduction").isBetween(2, 5);
    user.ok(triage);
    assertThat(user.read("calls")).as("one run, to see that the tool is as it was").hasSize(1);
  }

  @Test
  void twoBuildsThatShowOneBugGiveOneBundle(@TempDir Path mixed) throws IOException {
    Shell user = new Shell(mixed);
    user.ok(
        "mkdir run; for v in 14 19; do llvm-as-$v $CORPUS/ir-bitwidth/floor.ll -o run/$v.bc; done");
    assertThat(
            user.json("reduce triage run --no-explain --oracle InvalidBitWidth --json").get("bugs"))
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
        "reduce triage ./-run --no-explain --write-jobs jobs -- llvm-spirv-15 @@; parallel --will-cite <jobs");
    assertThat(user.read("jobs").lines()).hasSize(1);
    assertThat(user.ok("reduce triage ./-run --no-explain --gather -- llvm-spirv-15 @@"))
        .contains("1 bug;");
    assertThat(odd.resolve("ran")).doesNotExist();
  }
}
