package reduce.workflow.reproducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.Signature;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.UserError;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.stored.CheckStatus;

/** What is taken for the failure when no command is given. */
class DiscoveryTest extends ScenarioTestBase {
  private static final String CRASH_ON_ANY_CODE =
      "for f; do grep -qs define \"$f\" && echo \"LLVM ERROR: $0\" && exit 1; done; exit 0";

  @BeforeEach
  void giveNoCommand() {
    given.command = null;
  }

  private Signature found() throws Exception {
    return given.check().signature().orElseThrow();
  }

  @Test
  void theTripleChoosesTheToolAndTheReportsTextOverrulesIt() throws Exception {
    given.installOnly("llvm-spirv-15", "llvm-as-15", "llvm-dis-15");
    given.script("bin/clspv", CRASH_ON_ANY_CODE);
    assertThat(found().tool()).isEqualTo("llvm-spirv");

    given.useInput("a.md", "clspv dies on this:\n\n```\n" + Scenario.TWO_BUGS + "```\n");
    assertThat(found().tool()).isEqualTo("clspv");
  }

  @Test
  void aCrashIsTakenBeforeAnError() throws Exception {
    given.installOnly("llvm-spirv-15", "llvm-as-15", "llvm-dis-15");
    given.script("bin/clspv", CRASH_ON_ANY_CODE);
    given.useInput("a.ll", Scenario.TWO_BUGS.replace("spir64", "spir-unknown-unknown"));

    assertThat(found().tool()).isEqualTo("clspv");
  }

  @Test
  void ofTwoCrashesTheUserChooses() throws Exception {
    given.installOnly();
    given.script("bin/opt", "echo 'LLVM ERROR: one'; exit 1");
    given.script("bin/llc", "echo 'LLVM ERROR: two'; exit 1");
    given.useInput("a.ll", Scenario.TWO_BUGS.replace("spir64", "x86_64"));

    given.assertUserError(
        UserError.Reason.BAD_INPUT,
        "several tools fail",
        "--command 'llc @@ -o out.s'\n    llc: fatal error: two",
        "opt: fatal error: one");
  }

  @Test
  void aFailureOnIrThatWasNotMadeForTheToolIsOfferedAndNotTaken() throws Exception {
    given.installOnly();
    given.script("bin/clspv", CRASH_ON_ANY_CODE);

    given.assertUserError(
        UserError.Reason.DOES_NOT_FAIL,
        "If one of these is yours",
        "--command 'clspv -arch=spir64 -x ir");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int twice(int a) { return 2 * a; }",
        "kernel void k(global int *p) { *p = stepp; }"
      })
  void aHelperFileOrATypoIsNoFailure(String source) throws Exception {
    given.installOnly("clang-19", "llvm-spirv-19", "spirv-val-2026");
    given.useInput("a.cl", source);

    given.assertUserError(UserError.Reason.DOES_NOT_FAIL, "no tool shows a bug");
  }

  @Test
  void irWithLongVectorsGetsTheFlagThatClspvNeedsForThem() throws Exception {
    given.installOnly();
    given.script(
        "bin/clspv",
        "case $* in *-long-vector*) ;; *) echo 'LLVM ERROR: too long'; exit 1 ;; esac");
    given.useInput(
        "a.ll", "target triple = \"spir-unknown-unknown\"\n@g = external global <8 x i32>\n");

    given.assertUserError(
        UserError.Reason.DOES_NOT_FAIL,
        "--command 'clspv -x ir @@ -o out.spv'",
        "but the code needs -long-vector");
  }

  @Test
  void aCrashOnSourceThatDoesNotCompileIsOfferedAndNotTaken() throws Exception {
    given.installOnly("clang-19");
    given.script("bin/clspv", "echo 'LLVM ERROR: died before its diagnostics'; exit 1");

    given.useInput("a.cl", "kernel void k(global int *p) { *p = ROUNDS; }");
    given.assertUserError(
        UserError.Reason.DOES_NOT_FAIL, "--command 'clspv @@", "but the code does not compile");

    given.useInput("a.cl", "kernel void k(global int *p) { *p = 8; }");
    assertThat(found().tool()).isEqualTo("clspv");
  }

  @Test
  void anOddWidthIsABugOnlyIfTheUserDidNotDeclareIt() throws Exception {
    given.installOnly("llvm-spirv-15", "llvm-as-15", "llvm-dis-15");
    String module =
        """
        target triple = "spir64"
        define spir_func i32 @f(%s %%a) {
          %%b = %s %%a to i4
          %%c = zext i4 %%b to i32
          ret i32 %%c
        }
        """;

    given.useInput("a.ll", module.formatted("i32", "trunc i32"));
    assertThat(found().kind()).isEqualTo("InvalidBitWidth");

    given.useInput("a.ll", module.formatted("i3", "zext i3"));
    given.assertUserError(
        UserError.Reason.DOES_NOT_FAIL, "InvalidBitWidth", "may need an extension");
  }

  @Test
  void irThatClspvHasHalfLoweredIsNotBlamedOnAnotherTool() throws Exception {
    given.installOnly("llvm-spirv-15", "llvm-as-15", "llvm-dis-15");
    given.script("bin/clspv", "exit 0");
    given.useInput(
        "a.ll",
        """
        target triple = "spir-unknown-unknown"
        declare { [0 x i32] } addrspace(1)* @_Z14clspv.resource.0(i32)
        define spir_kernel void @k() {
          %a = call { [0 x i32] } addrspace(1)* @_Z14clspv.resource.0(i32 0)
          ret void
        }
        """);

    given.assertUserError(UserError.Reason.DOES_NOT_FAIL, "llvm-spirv", "not made for this tool");
  }

  @Test
  void irOfAnLlvmThatIsNotInstalledGoesToTheNewestBuild() throws Exception {
    given.installOnly();
    given.script("bin/opt-14", "echo 'LLVM ERROR: older'; exit 1");
    given.script("bin/opt-19", "echo 'LLVM ERROR: newer'; exit 1");
    String module = "!llvm.ident = !{!0}\n!0 = !{!\"clang version %d.0.0\"}\n";

    given.useInput("a.ll", module.formatted(8));
    assertThat(found().detail()).isEqualTo("newer");

    given.useInput("a.ll", module.formatted(14));
    assertThat(found().detail()).isEqualTo("older");
  }

  @Test
  void anotherBuildWithTheUsualFlagsIsTakenBeforeOtherFlags() throws Exception {
    given.installOnly();
    given.script("bin/llc-19", "case $* in *-O0*) echo 'LLVM ERROR: flags'; exit 1 ;; esac");
    given.script("bin/opt-19", "exit 0");
    given.script("bin/opt-14", "echo 'LLVM ERROR: build'; exit 1");
    given.useInput("a.ll", Scenario.TWO_BUGS.replace("spir64", "x86_64"));

    assertThat(found().detail()).isEqualTo("build");
  }

  @Test
  void aCompilersOwnErrorIsListedBeforeAValidatorsComplaint() throws Exception {
    given.installOnly("clang-19", "llvm-spirv-19");
    given.script("bin/clspv", "exit 0");
    given.script("bin/spirv-val", "echo 'error: line 3: Block is out of order'; exit 1");
    given.useInput(
        "a.cl", "int sum(int n) { int s = 0; for (int i = 0; i < n; i++) s += i; return s; }");

    given.assertUserError(
        UserError.Reason.BAD_INPUT, "Add one of these:\n  --command 'clang-19", "out of order");
  }

  @Test
  void aForeignTripleIsNoFailure() throws Exception {
    given.installOnly("llvm-spirv-15", "llvm-as-15", "llvm-dis-15", "llc-15");
    given.useInput("a.ll", Scenario.TWO_BUGS.replace("spir64", "x86_64").replace("spir_func", ""));

    given.assertUserError(
        UserError.Reason.DOES_NOT_FAIL, "no tool shows a bug", "InvalidTargetTriple");
  }

  @Test
  void irForTheBackEndGoesToLlc() throws Exception {
    given.installOnly("llc-22", "llvm-as-22", "llvm-dis-22", "llvm-spirv-19");
    given.useInput(
        "a.ll",
        """
        target triple = "spirv64"
        define spir_func i32 @f(i32 %a) {
          %b = call i32 @llvm.smul.fix.i32(i32 %a, i32 %a, i32 2)
          ret i32 %b
        }
        """);

    assertThat(found().describe()).contains("llc", "G_SMULFIX");
  }

  @ParameterizedTest
  @CsvSource({"spirv32, clspv -x ir @@", "spirv64, clspv -arch=spir64 -x ir @@"})
  void irWithTheTripleOfTodaysClspvGoesToClspvAndNotToLlc(String arch, String command)
      throws Exception {
    given.installOnly("llc-22", "llvm-as-22", "llvm-dis-22");
    given.script("bin/clspv", CRASH_ON_ANY_CODE);
    given.useInput("a.ll", kernelFor(arch + "-unknown-vulkan"));

    assertThat(given.check().command()).startsWith(command);
  }

  private static String kernelFor(String triple) {
    return "target triple = \"" + triple + "\"\ndefine spir_kernel void @k() {\n  ret void\n}\n";
  }

  @Test
  void aMissingAttributeIsTheFaultOfTheInput() throws Exception {
    given.installOnly("llc-22", "llvm-as-22", "llvm-dis-22");
    given.useInput("a.ll", kernelFor("spirv-unknown-vulkan1.3-compute"));

    given.assertUserError(UserError.Reason.DOES_NOT_FAIL, "no tool shows a bug", "lacks mandatory");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "; RUN: llc -O1 -mtriple=nvptx64 -load=./a.so %s -o /a | void | -O1 -mtriple=nvptx64 @@ -o out.s",
        "; Found with spirv32-unknown-unknown. | void | -O0 -mtriple=spirv32-unknown-unknown -filetype=obj",
        "; No target. | spir_func void | -O0 -mtriple=spirv64-unknown-unknown -filetype=obj",
        "; Calls @llvm.aarch64.neon.sqadd. | void | -mtriple=aarch64 @@",
        "; No target. | void | @@ -o out.s"
      })
  void irWithNoTripleGoesToTheBackEndThatItHintsAt(String comment, String result, String flags)
      throws Exception {
    given.installOnly();
    given.script("bin/llc-22", CRASH_ON_ANY_CODE);
    given.useInput("a.ll", comment + "\ndefine " + result + " @f() {\n  ret void\n}\n");

    assertThat(given.check().command()).startsWith("llc-22 " + flags);
  }

  @Test
  void anIntrinsicThatTheDefaultProcessorLacksIsOfferedAndNeverGoesToClspv() throws Exception {
    given.installOnly("llc-22", "llvm-as-22", "llvm-dis-22");
    given.script("bin/clspv", CRASH_ON_ANY_CODE);
    given.useInput(
        "a.ll",
        "define i32 @f(i32 %a) {\n  %b = call i32 @llvm.nvvm.redux.sync.add(i32 %a, i32 1)\n  ret i32 %b\n}\n");

    given.assertUserError(UserError.Reason.DOES_NOT_FAIL, "-mtriple=nvptx64", "may need");
  }

  @Test
  void aShaderGoesToGlslangAndItsModuleToSpirvCross() throws Exception {
    given.installOnly("glslangValidator", "spirv-cross");
    given.useInput("a.frag", "#version 450\nvoid main() {}\n");
    given.assertUserError(UserError.Reason.DOES_NOT_FAIL, "\n  glslangValidator ", "succeeds");

    given.shell("glslangValidator -V a.frag -o a.spv");
    given.input = given.directory.resolve("a.spv");
    given.assertUserError(UserError.Reason.DOES_NOT_FAIL, "\n  spirv-cross ", "2 more", "succeeds");
  }

  @Test
  void aCompileErrorIsShownOnceWithItsPlace() throws Exception {
    given.installOnly("clang-15", "clang-19");
    given.useInput("a.cl", "#include \"absent.h\"\nkernel void k() {}\n");

    assertThatThrownBy(given::reduce)
        .message()
        .containsOnlyOnce("a.cl:1:10: fatal error: 'absent.h' file not found");
  }

  @Test
  void ofALogOfDumpsTheLastIsTaken() throws Exception {
    StringBuilder log = new StringBuilder();
    for (int pass = 1; pass <= 120; pass++) {
      log.append("; *** IR Dump Before P on [module] ***\n@g = global i32 " + pass + "\n");
    }
    given.useInput("a.log", log.toString());
    given.script("tool", "echo \"LLVM ERROR: $(cat $1)\"; exit 1");
    given.command = "./tool @@";

    assertThat(given.check().output()).contains("i32 120");
  }

  @Test
  void aBlockGetsTheSuffixThatTheCommandGivesIt() throws Exception {
    given.useInput(
        "a.md",
        "It fails:\n\n```cpp\ntemplate <class T> T f(T v) { return v; }\nkernel void k() {}\n```\n");
    given.command = "clang-19 -fsyntax-only -target spir64 scale.clcpp";

    assertThat(given.check().status()).isEqualTo(CheckStatus.PASSES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$ cat k.cl\n%s$ clspv k.cl\nAborted\n",
        "me@box:~/bug$ cat > k.cl <<EOF\n%sEOF\n",
        "%s$ clspv k.cl\n"
      })
  void ofATranscriptTheFileThatItShowsIsTaken(String transcript) {
    String kernel = "kernel void k(global int *p) {\n  *p = 1;\n}\n";

    assertThat(
            given.kinds.codeIn("See:\n\n```sh\n" + transcript.formatted(kernel) + "```\n", ".md"))
        .extracting(Excerpt::text)
        .containsExactly(kernel);
  }
}
