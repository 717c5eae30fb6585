package reduce.workflow.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.Shell;

/** Whatever the command leans on, the zip shows the failure with the reporter's files gone. */
@Tag("slow")
class ReproScriptTest {
  @TempDir Path directory;

  @Test
  void aHangIsShownUnderItsTimeLimit() throws IOException {
    Shell user = new Shell(directory);
    user.ok(
        "printf 'a\\nspin\\n' >a.txt; printf '#!/bin/sh\\n! grep -q spin $1 || sleep 60' >tool; chmod +x tool");
    assertThat(
            user.json("reduce a.txt --json --no-explain --timeout 0.5 -- ./tool a.txt")
                .get("confirmed")
                .asBoolean())
        .isTrue();
    assertThat(user.run("TOOL=./tool a.repro/repro.sh").status()).isEqualTo(124);
    assertThat(user.read("a.repro/ISSUE.md")).contains("does not end within 0.5 s");
    assertThat(user.run("reduce check a.repro").out()).contains("reduced.txt: same");
    assertThat(user.ok("TOOL=true reduce check a.repro")).contains("reduced.txt: fixed");
  }

  @Test
  void whatAnEarlierStagePrintsIsNotTakenForTheScriptsError() throws IOException {
    Shell user = new Shell(directory);
    user.ok(
        """
        printf 'a\\nalpha\\n' >a.txt
        printf '#!/bin/sh\\necho "error count: 0" >&2' >first
        printf '#!/bin/sh\\ngrep -q alpha $1 || exit 0; echo cannot lower; exit 1' >second
        chmod +x first second
        """);

    JsonNode report = user.json("reduce a.txt --json --command './first @@ && ./second @@'");

    assertThat(report.at("/results/0/command").asText()).contains("first");
    assertThat(report.get("confirmed").asBoolean()).isTrue();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '^',
      textBlock =
          """
          a pipe           => --command 'llvm-spirv-15 @@ -o - | spirv-val -'                  => InvalidBitWidth
          a shell command  => --command "(cd . && $PWD/llvm-spirv-15 a.bc)"                    => InvalidBitWidth
          a local setting  => -- LD_LIBRARY_PATH=$PWD/lib llvm-spirv-15 a.bc                   => InvalidBitWidth
          a file of flags  => -- llvm-spirv-15 @$PWD/flags.txt a.bc                            => InvalidBitWidth
          a test script    => --test ./test.sh                                                 => InvalidBitWidth
          a regex alone    => --oracle i2 --command 'llvm-dis-15 @@ -o -'                      => i2
          a default output => --command 'llvm-spirv-15 --spirv-ext=+all a.bc && spirv-val a.spv' => error:
          """)
  void theZipStandsAlone(String what, String options, String output) throws IOException {
    Shell reporter = new Shell(Files.createDirectory(directory.resolve("reporter")));
    reporter.ok(
        """
        llvm-as-15 $CORPUS/ir-bitwidth/floor.ll -o a.bc
        ln -s $(command -v llvm-spirv-15) .
        echo --spirv-max-version=1.2 >flags.txt
        printf '#!/bin/sh\\nllvm-spirv-15 a.bc 2>&1 | grep InvalidBitWidth\\n' >test.sh; chmod +x test.sh
        """);
    assertThat(
            reporter
                .json("reduce a.bc --json --keep-command " + options)
                .get("confirmed")
                .asBoolean())
        .isTrue();
    assertThat(reporter.run("reduce check a.repro").out())
        .contains(".bc: same", "original a.bc: same")
        .doesNotContain("fixed", "different");

    Shell maintainer = new Shell(directory);
    assertThat(maintainer.ok("unzip -p reporter/a.repro/repro.zip"))
        .doesNotContain(directory.toString());
    maintainer.ok(
        "unzip reporter/a.repro/repro.zip -d bug; rm -r reporter; shellcheck bug/repro.sh");
    assertThat(maintainer.run("bug/repro.sh 2>&1").out()).contains(output);
  }
}
