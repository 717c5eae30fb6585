package reduce.workflow.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;
import reduce.workflow.stored.Report;

/** One bundle, of a bug that llvm-spirv 14 has and 19 has not, made with a build of the user's. */
@Tag("slow")
class BundleTest {
  private static final String REDUCE =
      "reduce a.bc -- \"$PWD/my build/llvm-spirv-14\" \"$PWD/a.bc\" -o \"$PWD/out.spv\"";

  @TempDir static Path directory;
  private static Shell shell;

  @BeforeAll
  static void reduce() {
    shell = new Shell(directory);
    shell.ok(
        "cp $CORPUS/ir-freeze/input.bc a.bc; mkdir 'my build'; ln -s $(command -v llvm-spirv-14) 'my build'");
    shell.ok(REDUCE);
  }

  @Test
  void theZipReproducesElsewhereAndTakesAnotherBuild(@TempDir Path elsewhere) {
    Shell other = new Shell(elsewhere);
    other.ok(
        "unzip "
            + directory.resolve("a.repro/repro.zip")
            + " -d 'a b'; ln -s $(command -v llvm-spirv-19) new");
    Shell.Done old = other.run("'a b/repro.sh'");
    assertThat(old.status()).isNotZero();
    assertThat(old.err()).contains("Can't translate llvm instruction", "freeze");
    other.ok("LLVM_SPIRV=./new 'a b/repro.sh'");
    assertThat(other.run("LLVM_SPIRV=none 'a b/repro.sh'").err())
        .contains("none not found", "set LLVM_SPIRV");
    assertThat(other.run("reduce check 'a b'").out()).contains("reduced.bc: same");
  }

  @Test
  void theLitTestFailsWithTheBugAndPassesWithout(@TempDir Path suite) {
    Shell lit = new Shell(suite);
    lit.ok(
        """
        cp %s .
        printf 'import lit.formats\\nconfig.name = "t"\\nconfig.test_format = lit.formats.ShTest()\\nconfig.suffixes = [".ll"]\\n' >lit.cfg
        for v in 14 19; do
          mkdir $v; ln -s $(command -v llvm-spirv-$v) $v/llvm-spirv; ln -s $(command -v llvm-as-$v) $v/llvm-as
          ln -s $(command -v llvm-dis-$v) $v/llvm-dis; ln -s $(command -v FileCheck-15) $v/FileCheck
        done
        """
            .formatted(directory.resolve("a.repro/regression.ll")));
    String run =
        "PATH=$PWD/%d:$PATH python3 /usr/lib/llvm-15/build/utils/lit/lit.py -v regression.ll";
    assertThat(lit.run(run.formatted(14)).out())
        .contains("FAIL: ", "Can't translate llvm instruction");
    assertThat(lit.ok(run.formatted(19))).contains("PASS: ");
  }

  @Test
  void theIssueHasAllThatAMaintainerAsksFor() {
    assertThat(shell.read("a.repro/ISSUE.md"))
        .startsWith("# llvm-spirv: ")
        .contains(
            shell.read("a.repro/reduced.ll"),
            "llvm-spirv-14 reduced.bc",
            "Can't translate",
            "LLVM version 14",
            "SPIRV-LLVM-Translator/issues");
  }

  @Test
  void invalidSpirvIsBlamedOnTheBuildThatWroteIt(@TempDir Path checkout) {
    Shell developer = new Shell(checkout);
    developer.ok(
        """
        git init -q . && git -c user.name=a -c user.email=a@example.org commit -q --allow-empty -m Start
        git remote add origin git@example.org:ada/SPIRV-LLVM-Translator.git
        cp $(command -v llvm-spirv-15) llvm-spirv
        llvm-as-15 $CORPUS/ir-undefid/floor.ll -o a.bc
        reduce a.bc --keep-command --no-explain --command './llvm-spirv @@ -o t.spv && spirv-val t.spv'
        """);
    assertThat(developer.read("a.repro/ISSUE.md"))
        .startsWith("# llvm-spirv: invalid SPIR-V")
        .contains(
            "SPIRV-LLVM-Translator/issues",
            developer.ok("git rev-parse HEAD").strip(),
            developer.ok("sha256sum llvm-spirv | head -c 64"));

    developer.ok(
        """
        git remote set-url origin git@example.org:ada/product.git
        reduce a.bc --keep-command --command './llvm-spirv @@ -o t.spv && spirv-val t.spv'
        """);
    assertThat(developer.read("a.repro/ISSUE.md")).contains("SHA-256").doesNotContain("checkout");
  }

  @Test
  void nothingLocalIsPublished() {
    assertThat(shell.ok("cat a.repro/*.*; unzip -p a.repro/repro.zip"))
        .doesNotContain(directory.toString(), "my build");
  }

  @Test
  void theReportIsConfirmedAndHasFiguresForEachPass() throws IOException {
    Report report = Report.in(directory.resolve("a.repro"));
    assertThat(report.confirmed()).isTrue();
    assertThat(report.main().after().tokens()).isLessThan(report.main().before().tokens() / 10);
    assertThat(report.passes()).anyMatch(pass -> pass.calls() > 0 && pass.tokensRemoved() > 0);
  }

  @Test
  void checkSaysSameFixedOrDifferent() {
    Shell.Done same = shell.run("reduce check a.repro/");
    assertThat(same.status()).isEqualTo(1);
    assertThat(same.out()).contains("reduced.bc: same", "original a.bc: same");
    assertThat(shell.ok("LLVM_SPIRV=llvm-spirv-19 reduce check a.repro"))
        .contains("reduced.bc: fixed", "original a.bc: fixed");
    Shell.Done different = shell.run("reduce check a.repro -- llvm-as-14 a.bc");
    assertThat(different.status()).isEqualTo(125);
    assertThat(different.out()).contains("reduced.bc: different");
  }

  @Test
  void anotherReductionGoesBesideItOrIsAnError() {
    String before = shell.read("a.repro/reduced.ll");
    shell.ok("mkdir -p other; llvm-as-14 $CORPUS/ir-zeroarray/floor.ll -o other/a.bc");
    assertThat(shell.ok("reduce -q --no-explain --keep-command other/a.bc -- llvm-spirv-14 @@"))
        .isEqualTo("a.repro.2/reduced.ll\n");
    assertThat(shell.run("reduce other/a.bc --out-dir a.repro -- llvm-spirv-14 @@").err())
        .contains("a.repro holds the reduction of another");
    assertThat(shell.run("reduce other/a.bc --out-dir other -- llvm-spirv-14 @@").err())
        .contains("other holds other files");
    assertThat(shell.read("a.repro/reduced.ll")).isEqualTo(before);
  }
}
