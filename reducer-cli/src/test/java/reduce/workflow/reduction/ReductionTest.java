package reduce.workflow.reduction;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.shell.Command;
import reduce.workflow.chain.Outcome;

@Tag("slow")
class ReductionTest extends ScenarioTestBase {
  @Test
  void findsTheToolFromARegexAlone() throws Exception {
    given.useCase("ir-undefid");
    given.command = null;
    given.regex = "has not been defined";
    StepResult result = given.bundle().steps().get(0);

    assertThat(result.command())
        .hasToString("llvm-spirv-15 @@ -o out.spv && spirv-val-2026 out.spv");
    assertThat(result.after().lines()).isLessThan(20);
    assertThat(given.directory.resolve("input.repro/regression.ll"))
        .content()
        .contains(
            "; RUN: llvm-as %s -o %t.bc\n; RUN: llvm-spirv %t.bc -o %t.spv\n; RUN: spirv-val %t.spv\n");
  }

  @Test
  void givesTheSameBytesWithAnyNumberOfWorkers() throws Exception {
    given.useCase("ir-opaque");
    String alone = given.result().text();
    given.jobs = 4;

    assertThat(given.result().text()).isEqualTo(alone);
  }

  @Test
  void takesAnyNameAndLeavesTheUsersFilesAlone() throws Exception {
    String name = "-it's a \"$x\".ll";
    given.useInput(name, Scenario.TWO_BUGS);
    Path old = Files.writeString(given.directory.resolve("t.bc"), "old");
    given.command =
        "llvm-as-15 %s -o %2$s && llvm-spirv-15 %2$s".formatted(Command.quote("./" + name), old);

    assertThat(given.result().text()).doesNotContain("i24");
    assertThat(given.input).hasContent(Scenario.TWO_BUGS);
    assertThat(given.directory.toFile().list())
        .containsExactlyInAnyOrder("a.ll", name, "t.bc", "out1");
    assertThat(old).hasContent("old");
  }

  @Test
  void aCommandThatSucceedsIsJudgedByTheRegex() throws Exception {
    given.command = "llvm-as-15 <@@ | llvm-dis-15; true";
    given.regex = "mul i\\d+";

    assertThat(given.result().text()).contains("mul").doesNotContain("uadd");
  }

  @Test
  void anEntityThatOnlyLlvmCanReadGoesAsAWhole() throws Exception {
    int depth = 600;
    given.useInput(
        "a.ll",
        Scenario.TWO_BUGS + "!deep = !{!0}\n!0 = " + "!{".repeat(depth) + "}".repeat(depth) + "\n");
    given.jobs = 2;

    Outcome outcome = given.reduce();

    assertThat(outcome.statistics().warnings()).isEmpty();
    assertThat(outcome.steps().get(0).text())
        .contains("llvm.uadd.sat")
        .doesNotContain("i24", "deep");
  }

  @Test
  void irThatCannotBeReadIsReducedAsPlainTextWhereThereIsNoLlvmToRejectIt() throws Exception {
    given.installOnly();
    given.useInput("a.ll", "@g = global i32 0\n@g = global i32 7\n");
    given.script("tool", "! grep -q 7 \"$1\" || { echo 'LLVM ERROR: seven'; exit 1; }");
    given.command = "./tool @@";

    Outcome outcome = given.reduce();

    assertThat(outcome.statistics().warnings())
        .singleElement()
        .asString()
        .contains("line 2", "plain text");
    assertThat(outcome.steps().get(0).text().strip()).isEqualTo("7");
  }

  @Test
  void aScriptForLlvmReduceWorksUnchanged() throws Exception {
    Files.writeString(given.directory.resolve("wanted"), "uadd.sat\n");
    given.script("test.sh", "llvm-as-15 <\"$2\" | $1 -o /dev/null 2>&1 | grep -qf wanted");
    given.test = List.of("test.sh", "llvm-spirv-15");
    given.command = null;

    assertThat(given.result().text()).contains("llvm.uadd.sat").doesNotContain("i24", "shl");
  }

  @Test
  void aScriptForCviseWorksUnchanged() throws Exception {
    given.useInput(
        "my kernel.cl", "int one(void) { return 1; }\nint f(int a) { return one() + a / 0; }\n");
    given.script(
        "test.sh",
        "clang-15 -fsyntax-only 'my kernel.cl' >log 2>&1 && grep -q 'division by zero' log");
    given.test = List.of("./test.sh");
    given.command = null;

    assertThat(given.result().text()).contains("/ 0").doesNotContain("one");
  }

  @Test
  void sourceBecomesOneFileAndCarriesOnIntoIr() throws Exception {
    given.useInput(
        "k.cl",
        "#include \"sum.h\"\nkernel void k(global uint *p) { p[0] = SUM(p[1], p[2]); p[3] = N; }\n");
    Files.writeString(
        given.directory.resolve("sum.h"), "#define SUM(a, b) (a + b < a ? ~0u : a + b)\n");
    given.command =
        "clang-15 -c -target spir64 -O2 -DN=3 -emit-llvm -Xclang -no-opaque-pointers @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv";
    given.keepCommand = false;
    given.jobs = 2;

    Outcome outcome = given.reduce();

    assertThat(outcome.statistics().warnings()).isEmpty();
    assertThat(outcome.steps())
        .extracting(step -> step.names().suffix())
        .containsExactly(".cl", ".ll");
    assertThat(outcome.steps().get(0).text()).doesNotContain("#", "SUM");
    assertThat(outcome.steps().get(0).command().toString()).doesNotContain("-DN");
    assertThat(outcome.steps().get(1).command()).hasToString("llvm-spirv-15 @@ -o t.spv");
    assertThat(outcome.steps().get(1).text()).contains("llvm.uadd.sat");
  }

  @Test
  void aDriverThatRunsTheTranslatorIsSplit() throws Exception {
    given.useInput(
        "k.cl", "uint f(uint a, uint b) { return __builtin_elementwise_add_sat(a, b); }\n");
    Files.createSymbolicLink(
        Files.createDirectory(given.directory.resolve("bin")).resolve("llvm-spirv"),
        given.host().builds().programs().find("llvm-spirv-15").orElseThrow());
    given.command =
        "clang-15 -B"
            + given.directory
            + "/bin -c --target=spirv64 -Xclang -no-opaque-pointers @@ -o t.spv";
    given.keepCommand = false;
    given.jobs = 2;

    List<StepResult> results = given.reduce().steps();

    assertThat(results).hasSize(2);
    assertThat(results.get(1).command().toString())
        .contains("llvm-spirv @@ -o t.spv")
        .doesNotContain("clang");
    assertThat(results.get(1).text()).contains("llvm.uadd.sat");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clang-15 -fsyntax-only @@ && grep -q 'return a' @@ && echo shown",
        "clang-15 -w -fsyntax-only @@ && grep -o 'return [a-z]' @@"
      })
  void clangObjectsToAnUninitialisedRead(String command) throws Exception {
    given.useInput("k.cl", "int f(void) { int a = 7; return a; }\n");
    given.command = command;
    given.regex = "shown|return";
    given.reduceIn("out");

    assertThat(given.shell("clang-15 -fsyntax-only -Wuninitialized out/reduced.cl")).isEmpty();
  }

  @ParameterizedTest(name = "with {0} bytes of filler")
  @ValueSource(ints = {1, 1_100_000})
  void irWhoseFailureIsLostInPrintingIsReducedAsPlainText(int filler) throws Exception {
    String constant = "@filler = global [%d x i8] c\"%s\"\n".formatted(filler, "x".repeat(filler));
    given.useInput("a.ll", "; a remark\n" + Scenario.TWO_BUGS + constant);
    given.command = "grep remark @@";
    given.regex = "remark";
    given.llvmBin = Path.of("/usr/lib/llvm-15/bin");

    Outcome outcome = given.reduce();

    assertThat(outcome.statistics().warnings()).singleElement().asString().contains("printed anew");
    assertThat(outcome.steps()).hasSize(1);
    assertThat(outcome.steps().get(0).text()).contains("remark").doesNotContain("filler", "i24");
  }
}
