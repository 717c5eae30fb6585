package reduce.workflow.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.FakeTool;
import reduce.harness.Scenario;
import reduce.harness.Shell;

/** However an input comes, the result is the clean file's. */
@Tag("slow")
class InputFormsTest {
  @TempDir static Path shared;
  private static String cleanResult;

  @TempDir Path directory;

  @BeforeAll
  static void reduceTheCleanFile() throws Exception {
    new Shell(shared).ok("llvm-dis-14 $CORPUS/ir-freeze/input.bc -o a.ll");
    cleanResult = resultOf(shared.resolve("a.ll"));
    assertThat(cleanResult).contains("define", "freeze").hasSizeLessThan(400);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '^',
      textBlock =
          """
          zip             => mkdir d; mv a.ll d; echo notes >README; jar cM d README
          gzip            => gzip <a.ll
          tar.gz          => tar cz a.ll
          zip in a zip    => jar cMf inner.zip a.ll; jar cM inner.zip
          renamed         => cat a.ll
          log             => echo make; cat a.ll; echo 'Aborted (core dumped)'
          banners         => echo make; echo ';---- Begin AdaptiveCpp IR dump ----'; cat a.ll; echo ';-- End --'; echo ok
          prefixed log    => awk '{print "[12:00:" NR "] [build] " $0}' a.ll
          Markdown        => printf 'Run:\\n```\\ntouch ran\\n```\\n```llvm\\n'; cat a.ll; printf '```\\nThanks\\n'
          indented        => printf 'It is:\\n\\n'; sed 's/^/    /' a.ll
          CRLF            => sed 's/$/\\r/' a.ll
          byte-order mark => printf '\\xef\\xbb\\xbf'; cat a.ll
          UTF-16          => sed 's/$/\\r/' a.ll | iconv -t UTF-16
          no-break spaces => sed 's/ /\\xc2\\xa0/g' a.ll
          Bugzilla        => sed 's/[@#]/&\\&#8203;/g' a.ll
          colour codes    => sed 's/i32/\\x1b[1;32m&\\x1b[0m/g' a.ll
          """)
  void aFormGivesTheCleanFilesResult(String form, String recipe) throws Exception {
    Files.copy(shared.resolve("a.ll"), directory.resolve("a.ll"));
    new Shell(directory).ok("{ " + recipe + "; } >given.txt");
    assertThat(resultOf(directory.resolve("given.txt"))).isEqualTo(cleanResult);
  }

  @Test
  void standardInputGivesTheCleanFilesResult() {
    Shell shell = new Shell(directory);
    String reduce =
        "reduce --keep-command --no-explain --command 'llvm-as-14 @@ -o t.bc && llvm-spirv-14 t.bc' ";
    shell.ok("cp $CORPUS/ir-freeze/floor.ll a.ll; " + reduce + "a.ll");
    shell.ok("gzip <a.ll | " + reduce + "-");
    assertThat(shell.read("stdin.repro/reduced.ll")).isEqualTo(shell.read("a.repro/reduced.ll"));
  }

  @Test
  void aKernelKeepsItsHeadersInAnArchiveAndWithWindowsLineEnds() {
    Shell shell = new Shell(directory);
    String reduce =
        "reduce -q --keep-command --no-explain --oracle 'division by zero' --command 'clang-15 -fsyntax-only @@' ";
    shell.ok(
        """
        mkdir -p k/inc
        printf '#include "inc/outer.h"\\nint f(int a) {\\n  return a / ZERO;\\n}\\n' >k/input.cl
        echo '#include "inner.h"' >k/inc/outer.h
        echo '#define ZERO 0' >k/inc/inner.h
        """);
    shell.ok(reduce + "k/input.cl -o clean.cl");
    shell.ok("sed -i 's/$/\\r/' k/input.cl; " + reduce + "k/input.cl -o crlf.cl");
    shell.ok("tar czf k.tgz k; rm -r k; " + reduce + "k.tgz -o packed.cl");
    assertThat(shell.read("crlf.cl"))
        .isEqualTo(shell.read("packed.cl"))
        .isEqualTo(shell.read("clean.cl"));
  }

  @Test
  void anOddCharacterStaysIfItIsTheTrigger() {
    Shell shell = new Shell(directory);
    shell.ok("printf 'int a;\\nint\\xc2\\xa0b;\\nint c;\\n' >k.c");
    shell.ok(
        "reduce k.c --keep-command --no-explain --oracle Unicode -- clang-15 -fsyntax-only -Werror k.c");
    assertThat(shell.read("k.repro/reduced.c")).contains("\u00a0").doesNotContain("int c");
    assertThat(shell.run("reduce check k.c -- clang-15 -fsyntax-only -Werror k.c").status())
        .isEqualTo(1);
  }

  /** The tool fails on IR with a freeze, and rejects any character that is not plain ASCII. */
  private static String resultOf(Path file) throws Exception {
    try (Scenario given = new Scenario(file.getParent())) {
      given.useFakeTool(
          "",
          (flags, text, limit) -> {
            if (!text.chars().allMatch(c -> c == '\n' || (c >= ' ' && c <= '~'))) {
              return "error: unexpected character";
            }
            return text.contains("= freeze ") ? "LLVM ERROR: freeze" : FakeTool.PASSES;
          });
      given.input = file;
      return given.bundle().steps().get(0).text();
    }
  }
}
