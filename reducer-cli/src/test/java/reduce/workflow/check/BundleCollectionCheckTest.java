package reduce.workflow.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.Shell;

/** Two bugs of llvm-spirv 14, which 19 has fixed, as a nightly job and its owner meet them. */
@Tag("slow")
class BundleCollectionCheckTest {
  private static final String ZIP = "monday/invalidinstruction-*/repro.zip";

  @TempDir static Path directory;
  private static Shell shell;

  @BeforeAll
  static void triage() {
    shell = new Shell(directory);
    shell.ok(
        """
        set -e
        mkdir in; for bug in freeze zeroarray; do llvm-as-14 $CORPUS/ir-$bug/floor.ll -o in/$bug.bc; done
        reduce triage in --out-dir monday --keep-command --no-explain -- llvm-spirv-14 @@
        mkdir filed; cp -R monday/*.repro filed/
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"monday", "filed", "monday/*.repro", "monday/*/repro.zip"})
  void eachBugGetsALine(String targets) {
    Shell.Done now = shell.run("reduce check " + targets);
    assertThat(now.out().lines()).hasSize(2).allMatch(line -> line.contains(": same: llvm-spirv"));
    assertThat(now.status()).isOne();
    assertThat(shell.ok("reduce check " + targets + " -- llvm-spirv-19 @@").lines())
        .hasSize(2)
        .allMatch(line -> line.contains(": fixed: llvm-spirv"));
  }

  @Test
  void jsonHasEachBugWithTheFindingsOfOneBundle() throws IOException {
    JsonNode bug = shell.json("! reduce check --json monday").get("bugs").get(0);
    JsonNode alone = shell.json("! reduce check --json " + bug.get("bundle").asText());
    assertThat(bug.get("status").asText()).isEqualTo("same");
    assertThat(bug.get("findings")).isEqualTo(alone.get("findings"));
    assertThat(alone.get("findings").get(0).fieldNames())
        .toIterable()
        .containsExactly("file", "command", "status", "remark");
  }

  @Test
  void oneZipIsCheckedAsItsBundleIsUnlessAnEntryIsNamed() {
    assertThat(shell.run("cp " + ZIP + " attachment; reduce check attachment").out())
        .startsWith("reduced.bc: same\n");
    assertThat(shell.run("reduce check attachment --entry reduced.bc -- llvm-spirv-14 @@").out())
        .contains("Verdict    fails as asked");
  }

  @Test
  void anyOtherZipIsAnInput() {
    String zip = "echo {} >report.json; jar cfM other.zip report.json in/freeze.bc; ";
    assertThat(shell.run(zip + "reduce check other.zip -- llvm-spirv-14 @@").out())
        .contains("Verdict    fails as asked");
  }

  @Test
  void aZipThatPointsOutsideItsDirectoryIsRejected() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(directory.resolve("bad.zip")))) {
      for (String name : List.of("report.json", "repro.sh", "ISSUE.md", "../outside")) {
        zip.putNextEntry(new ZipEntry(name));
      }
    }
    Shell.Done done = shell.run("reduce check bad.zip");
    assertThat(done.err()).contains("points outside its directory");
    assertThat(done.status()).isEqualTo(2);
  }

  @Test
  void aScriptInAZipRuns() {
    shell.ok(
        """
        printf '#!/bin/sh\\nllvm-spirv-14 "$1" 2>&1 | grep -q freeze' >fails; chmod +x fails
        reduce in/freeze.bc --test ./fails --no-explain --out-dir tested; rm fails
        """);
    assertThat(shell.run("reduce check tested/repro.zip").out()).contains(": same\n");
  }

  @ParameterizedTest
  @CsvSource({
    "monday -- no-such-tool @@, 3, no-such-tool is not on PATH",
    "monday -- false @@, 125, exit status 1",
    "monday -- opt-19 @@ -o out.bc, 125, this command does not run llvm-spirv",
    "pending, 125, no bundle to run",
    "damaged, 2, is damaged"
  })
  void whatDidNotRunIsNotFixed(String arguments, int status, String cause) {
    Shell.Done done =
        shell.run(
            "test -d pending || reduce triage in --gather --out-dir pending -- llvm-spirv-14 @@ >/dev/null;"
                + " mkdir -p damaged/a; echo { >damaged/a/report.json; reduce check "
                + arguments);
    assertThat(done.out()).contains(": different: ", cause).doesNotContain("fixed");
    assertThat(done.status()).isEqualTo(status);
  }

  @Test
  void aBuildThatIsMissingIsNotReplacedByItsNamesakeOnPath() {
    shell.ok(
        """
        set -e
        mkdir build system
        ln -s "$(command -v llvm-spirv-14)" build/llvm-spirv
        ln -s "$(command -v llvm-spirv-19)" system/llvm-spirv
        reduce in/freeze.bc --keep-command --no-explain --out-dir own -- build/llvm-spirv @@
        rm build/llvm-spirv
        """);
    String check = "PATH=$PWD/system:$PATH reduce check own";

    assertThat(shell.run(check).status()).isEqualTo(3);
    assertThat(shell.ok("rmdir build; " + check)).as("as on another machine").contains("fixed");
  }

  @Test
  void jobsAreNotWrittenOverAnInput() {
    Shell.Done done =
        shell.run("cp -R in slip; reduce triage --write-jobs slip/*.bc -- llvm-spirv-14 @@");

    assertThat(done.err()).contains("holds something other than jobs");
    assertThat(shell.run("diff -r in slip").status()).isZero();
  }

  @Test
  void aTriageWithKnownBugsExitsWithOneOnlyForANewOneInEveryMode() {
    String triage = "reduce triage in --command 'llvm-spirv-14 @@' --no-explain ";
    assertThat(shell.ok(triage + "--known monday --out-dir tuesday"))
        .contains("0 new bugs, 2 known");

    String farm = triage + "--known one --out-dir farm ";
    shell.ok(
        "mkdir one; cp "
            + ZIP
            + " one/; "
            + farm
            + "--write-jobs jobs; parallel --will-cite <jobs");
    assertThat(shell.read("jobs")).hasLineCount(1).contains("--no-explain");
    Shell.Done gathered = shell.run(farm + "--gather");
    assertThat(gathered.out()).contains("1 new bug, 1 known").doesNotContain("not reduced");
    assertThat(gathered.status()).isOne();
  }
}
