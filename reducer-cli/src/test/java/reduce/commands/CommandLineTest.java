package reduce.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.Shell;

@Tag("slow")
class CommandLineTest {
  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void writeAFailingInput() {
    shell = new Shell(directory);
    shell.ok("llvm-as-14 $CORPUS/ir-freeze/floor.ll -o a.bc");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '^',
      textBlock =
          """
          reduce                                       => 2 => no file is given
          reduce none.bc                               => 2 => none.bc: no such file
          touch e.ll; reduce e.ll                      => 2 => e.ll is empty
          head -c 900 a.bc >c.bc; reduce c.bc          => 2 => c.bc
          printf '\\3\\2#\\7\\0' >m.spv; reduce m.spv  => 2 => is cut off
          reduce .                                     => 2 => reduce triage .
          reduce a.bc llvm-spirv                       => 2 => a command goes after --
          reduce a.bc --orcale x                       => 2 => did you mean --oracle
          reduce a.bc --oracle '('                     => 2 => --oracle
          reduce a.bc -j 0                             => 2 => not a number from 1
          reduce a.bc --timeout soon                   => 2 => not a time
          reduce a.bc --loose                          => 2 => --loose needs --oracle
          reduce a.bc --command "x '"                  => 2 => --command
          reduce a.bc -o ./a.bc                        => 2 => is the input
          reduce a.bc -o none/r.ll                     => 2 => cannot be written
          reduce a.bc -- no-such-tool a.bc             => 3 => no-such-tool is not on PATH
          reduce a.bc -- llvm-spirv-19 a.bc            => 1 => succeeds on a.bc
          reduce check .                               => 2 => it is no bundle
          reduce check a.bc llvm-spirv                 => 2 => a command goes after --
          reduce triage . --known ../none              => 2 => --known ../none is not a directory
          reduce triage . --oracle '('                 => 2 => --oracle
          reduce triage . -- llvm-spirv-14             => 2 => write @@
          reduce triage . --test ./none.sh             => 3 => none.sh
          reduce triage . --out-dir .                  => 2 => holds other files
          """)
  void aMistakeGetsAShortMessageAndItsStatus(String line, int status, String cause) {
    Shell.Done done = shell.run(line);
    assertThat(done.err()).contains("reduce: ", cause).doesNotContain("Exception", "\tat ");
    assertThat(done.status()).isEqualTo(status);
    assertThat(done.out()).isEmpty();
  }

  @Test
  void theResultGoesToStandardOutputAndProgressToStandardError() {
    Shell.Done done = shell.run("cp a.bc before.bc; reduce a.bc -o r.bc -- llvm-spirv-14 a.bc");
    assertThat(done.out())
        .contains(
            shell.read("a.repro/reduced.ll"), "Before", "After", "calls", "a.repro/reduced.bc");
    assertThat(done.err()).contains("failure: llvm-spirv").doesNotContain("\033");
    shell.ok("cmp r.bc a.repro/reduced.bc && cmp a.bc before.bc");
  }

  @Test
  void quietPrintsOnlyThePathEvenOfANameThatLooksLikeAnOption() {
    shell.ok("mv a.bc './-$a b.bc'");
    assertThat(shell.run("reduce -q --no-explain --command 'llvm-spirv-14 @@' -- '-$a b.bc'"))
        .isEqualTo(new Shell.Done(0, "-$a b.repro/reduced.ll\n", ""));
  }

  @Test
  void aDashForTheOutputPrintsTheResultAlone() {
    assertThat(shell.ok("reduce a.bc --no-explain -o - -- llvm-spirv-14 a.bc"))
        .isEqualTo(shell.read("a.repro/reduced.ll"));
  }

  @Test
  void aResultThatCannotBeWrittenIsStatusTwo() {
    assertThat(shell.run("reduce a.bc --no-explain -o - -- llvm-spirv-14 a.bc >/dev/full").status())
        .isEqualTo(2);
  }

  @Test
  void verboseEndsWithTheShareOfTheWaitThatIsOurs() {
    assertThat(shell.run("reduce --verbose --no-explain a.bc 2>log -- llvm-spirv-14 a.bc").status())
        .isZero();
    assertThat(shell.read("log"))
        .containsPattern("of a wait of .+, .+ \\([1-9]\\d?%\\) was reduce's own");
  }

  @Test
  void jsonIsAllThatStandardOutputGetsEvenWhenVerbose() throws IOException {
    JsonNode report = shell.json("reduce --json --verbose a.bc 2>log -- llvm-spirv-14 a.bc");
    assertThat(report.get("bundle").asText()).isEqualTo("a.repro");
    assertThat(shell.read("log").lines()).hasSizeGreaterThan(report.get("passes").size());
    assertThat(shell.json("! reduce --json none.bc").get("status").asInt()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "-- llvm-spirv-19 a.bc, 0, passes",
    "--oracle freeze -- llvm-spirv-14 a.bc, 1, fails as asked",
    "--oracle other -- llvm-spirv-14 a.bc, 125, fails in another way"
  })
  void checkHasTheStatusesOfGitBisect(String options, int status, String verdict) {
    Shell.Done done = shell.run("reduce check a.bc " + options);
    assertThat(done.out()).contains("llvm-spirv-", "Verdict    " + verdict);
    assertThat(done.status()).isEqualTo(status);
  }

  @Test
  void doctorPairsEachToolWithItsAssembler() {
    assertThat(shell.ok("reduce doctor"))
        .containsPattern("llvm-spirv-15 .*\n.*LLVM version 15.*\n +llvm-as +\\S*15");
  }

  @Test
  void doctorSaysHowToInstallWhatIsMissing() {
    Shell.Done done =
        shell.run(
            "ln -s $(which java readlink mkdir) .; launcher=$(command -v reduce); REDUCE_TRAINING=off PATH=$PWD $launcher doctor");
    assertThat(done.out())
        .contains(
            "sudo apt-get install", "llvm-spirv-15", "spirv-tools", "llvm-15", "Missing: clspv");
    assertThat(done.status()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"LC_ALL=C, C", "-u LC_ALL LANG=POSIX, unset"})
  void aToolRunsInTheUsersLocale(String setting, String seen, @TempDir Path directory) {
    String line =
        "echo text >a.txt; env %s reduce check -v a.txt -- sh -c 'echo \"<${LC_ALL-unset}>\"' @@";

    assertThat(new Shell(directory).ok(line.formatted(setting))).contains("<" + seen + ">\n");
  }
}
