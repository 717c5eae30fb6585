package reduce.workflow.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.stored.Report;

/** What a report tells a maintainer, and what it keeps from the public. */
class ReportTest extends ScenarioTestBase {
  private static final String INVALID =
      "error: line 9: Block '7[%7]' is already a merge block for another header";

  private String page() throws Exception {
    return given.read(given.bundle().directory() + "/ISSUE.md");
  }

  private void useToolThatPrints(String output) throws IOException {
    given.useInput("a.txt", "one\nalpha\n");
    given.script(
        "tool", "for f; do grep -qs alpha \"$f\" || continue\n" + output + "\nexit 1; done");
    given.command = "./tool @@";
  }

  @Test
  void theDiagnosisOutlastsAnyDumpAroundIt() throws Exception {
    useToolThatPrints("seq -f '%0300g' 200; echo 'LLVM ERROR: the point'; seq 200");

    assertThat(page()).contains("\nLLVM ERROR: the point\n").hasSizeLessThan(8000);
  }

  @Test
  void theOutputNamesTheFileThatTheCommandDoes() throws Exception {
    useToolThatPrints("echo 'LLVM ERROR: x'; echo \"Program arguments: tool $f\"");

    assertThat(page()).contains("Program arguments: tool reduced.txt").doesNotContain("a.txt");
  }

  @Test
  void aCrashShowsTheToolsOwnFramesAndNoPlea() throws Exception {
    given.useInput("a.c", "int a;\n#pragma clang __debug crash\n");
    given.command = "clang-19 -c -fno-crash-diagnostics @@ -o a.o";

    assertThat(page())
        .contains("current parser token", "\nclang::Preprocessor::HandlePragmaDirective\n")
        .doesNotContain("PLEASE", "libc", "0x", "PrintStackTrace", "command failed");
  }

  @Test
  void aToolWithNoCrashHandlerGetsItsFileAndLineFromGdb() throws Exception {
    given.useInput(
        "tool.c",
        """
        #include <stdio.h>
        void lower(int letter) {
          if (letter == 'x') *(volatile int *)0 = 0;
        }
        int main(int count, char **words) {
          FILE *input = fopen(words[1], "r");
          for (int next; input && (next = getc(input)) != EOF;) lower(next);
        }
        """);
    assertThat(given.shell("clang-19 -g tool.c -o tool")).isEmpty();
    given.useInput("a.txt", "one\nx\n");
    given.command = "./tool @@";

    assertThat(page())
        .startsWith("# tool: SIGSEGV in `lower` at `tool.c:3`\n")
        .contains("```text\nlower at tool.c:3\nmain at tool.c:7\n```")
        .doesNotContain("no version");
  }

  @Test
  void aStackOverflowThatOnlyGdbShowsIsConfirmed() throws Exception {
    given.useInput(
        "tool.c",
        """
        #include <stdio.h>
        int walk(int letter) { return letter == 'x' ? walk(letter) + 1 : 0; }
        int main(int count, char **words) {
          FILE *input = fopen(words[1], "r");
          for (int next; input && (next = getc(input)) != EOF;) walk(next);
        }
        """);
    assertThat(given.shell("clang-19 tool.c -o tool")).isEmpty();
    given.useInput("a.txt", "one\nx\n");
    given.command = "./tool @@";
    Report report = given.checkedBundle().report();

    assertThat(report.title()).isEqualTo("tool: stack overflow in walk");
  }

  @ParameterizedTest
  @ValueSource(strings = {"globaldce,forceattrs,constmerge", "default<O1>"})
  void theTitleOfABrokenModuleNamesThePassThatBreaksIt(String passes) throws Exception {
    given.useInput(
        "a.ll", "define i32 @twice(i32 %n) {\n  %sum = add i32 %n, %n\n  ret i32 %sum\n}\n");
    given.command = "opt-22 '-passes=" + passes + "' -force-attribute=optnone @@ -o a.bc";
    given.keepCommand = false;

    assertThat(given.bundle().report().title())
        .isEqualTo(
            "opt: broken module: Attribute 'optnone' requires 'noinline'! (pass forceattrs)");
  }

  @Test
  void aShaderKeepsItsEntryPoint() throws Exception {
    useToolThatPrints("echo 'LLVM ERROR: x'");
    given.useInput("a.hlsl", "int alpha;\n[numthreads(1, 1, 1)]\nvoid main() {}\n");
    assertThat(given.bundle().steps().get(0).text()).contains("numthreads", "main");
  }

  @Test
  void whatAnAssemblerRejectsIsTheCompilersFaultUnlessItIsInlineAssembly() throws Exception {
    String triple = "target triple = \"x86_64-unknown-linux-gnu\"\n";
    given.command = "llc-19 @@ -o a.s && llvm-mc-19 -triple=aarch64 a.s -o b.s";
    given.useInput("a.ll", triple + "define i32 @f() {\n  ret i32 1\n}\n");
    assertThat(page()).startsWith("# llc: invalid assembly: ").contains("Likely tracker", "x86_64");

    given.command = "llc-19 -no-integrated-as @@ -o a.s && llvm-mc-19 -triple=x86_64 a.s -o b.s";
    given.useInput("b.ll", triple + "module asm \"x\"\n");
    assertThat(page()).startsWith("# llvm-mc: invalid assembly: ").doesNotContain("tracker");
  }

  @Test
  void theProgramsAndFilesInTheTextOfAnyShellKeepTheirRoles() throws Exception {
    given.command =
        "bash -c 'llvm-as-15 $0 -o mine.bc && llvm-spirv-15 mine.bc && spirv-val mine.spv' @@";

    assertThat(given.bundle().report().main().command()).contains(" && spirv-val ");
  }

  @Test
  void anOrdinaryErrorGetsAWarningAndNoTracker() throws Exception {
    given.useInput("a.cl", "kernel void k(global int *p) { *p = stepp; }\n");
    given.command = "clang-19 -fsyntax-only -target spir64 @@";
    List<String> warnings = given.warnings();

    assertThat(page()).contains("undeclared identifier").doesNotContain("tracker");
    assertThat(warnings).anyMatch(warning -> warning.contains("fault may be in the input"));
  }

  @ParameterizedTest
  @CsvSource({
    "./llvm-spirv @@ -o a.spv && ./spirv-val a.spv, llvm-spirv",
    "./llvm-spirv @@ -o a.spv && cat a.spv | ./spirv-val, llvm-spirv",
    "./llvm-spirv @@ -o a.spv && ./spirv-opt a.spv -o b.spv && ./spirv-val b.spv, spirv-opt",
    "./llvm-spirv @@ -o a.spv && ./spirv-opt a.spv -o b.spv && ./spirv-val a.spv, llvm-spirv",
    "./llvm-spirv @@ -o a.spv; ./spirv-val a.spv, llvm-spirv"
  })
  void invalidSpirvIsBlamedOnTheToolThatWroteIt(String command, String writer) throws Exception {
    given.useInput("a.txt", "one\nalpha\n");
    given.script("llvm-spirv", "cp $1 $3");
    given.script("spirv-opt", "cp $1 $3");
    given.script("spirv-val", "! grep -q alpha $1 || { echo \"" + INVALID + "\"; exit 1; }");
    given.command = command;

    assertThat(page()).startsWith("# " + writer + ": invalid SPIR-V").contains("Likely tracker");
  }

  @Test
  void toolsInAShellCommandAndTheCommandThatPassesHaveTheirVersions() throws Exception {
    given.useInput("a.ll", Scenario.TWO_BUGS.replace("i24", "i16"));
    given.command = "ulimit -s 8192; " + Scenario.TRANSLATE;
    given.passesOn = "llvm-as-15 @@ -o t.bc && llvm-spirv-19 t.bc";

    assertThat(page())
        .startsWith("# llvm-spirv: ")
        .contains(
            "does not show with:\n\n```sh\nllvm-as-15 reduced.ll",
            "- `llvm-spirv-15`: `",
            "- `llvm-spirv-19`: `");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "env "})
  void aVariableIsPublishedOnlyIfTheFailureNeedsIt(String launcher) throws Exception {
    useToolThatPrints("[ \"$MODE\" = fast ] || exit 0; echo 'LLVM ERROR: x'");
    given.command = launcher + "KEY=secret MODE=fast ./tool @@";
    given.passesOn = "KEY=secret true @@";
    given.keepCommand = false;

    assertThat(given.bundle().report().disclosure().words()).containsExactly("alpha", "fast");
    assertThat(given.shell("cat a.repro/*.*; unzip -p a.repro/repro.zip"))
        .contains("MODE=fast")
        .doesNotContain("secret");
  }

  @Test
  void aResponseFileIsSpelledOutAndItsOutputIsNotTheUsers() throws Exception {
    given.shell("mkdir out; echo old >out/a.bc; echo '-o out/a.bc' >flags");
    given.command = "llvm-as-15 @flags @@ && llvm-spirv-15 out/a.bc";

    Report report = given.bundle().report();

    assertThat(report.confirmed()).isTrue();
    assertThat(report.main().command()).doesNotContain("@flags");
    assertThat(given.read("out/a.bc")).isEqualTo("old\n");
  }

  @Test
  void noFlagIsDroppedThatKeepsADriverFromRunningMore() {
    assertThat(new CommandLanguage().withoutEachFlag(Command.parse("clang-22 -c -emit-llvm -g @@")))
        .extracting(Command::toString)
        .containsExactly("clang-22 -c -emit-llvm @@");
  }
}
