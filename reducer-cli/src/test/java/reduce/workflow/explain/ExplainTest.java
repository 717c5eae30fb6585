package reduce.workflow.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.stored.Explanation;

/** What an explanation says besides the result, and when there is none. */
class ExplainTest extends ScenarioTestBase {
  private static final String FAIL = "{ echo 'LLVM ERROR: boom'; exit 1; }";

  @BeforeEach
  void askForAnExplanation() throws IOException {
    given.keepCommand = false;
    given.explain = true;
    given.useInput("a.txt", "one\nalpha\ntwo\nbeta\nthree\n");
    given.installOnly();
  }

  private void build(String name, String failsIf) throws IOException {
    given.script(
        "bin/" + name,
        "[ \"$1\" = --version ] && echo version "
            + name.replaceAll("\\D", "")
            + ".0 && exit\n! { "
            + failsIf
            + "; } || "
            + FAIL);
  }

  private Explanation explanation() throws Exception {
    return given.bundle().report().explanation();
  }

  @Test
  void aResultThatOutlivesAFixIsSearchedForAgain() throws Exception {
    build("tool-1", "grep -q alpha $1");
    build("tool-2", "grep -q alpha $1 && ! grep -q beta $1");
    given.command = "tool-1 @@";

    Bundle bundle = given.bundle();

    assertThat(bundle.steps().get(0).text().split("\\s+")).containsExactly("alpha", "beta");
    assertThat(bundle.report().explanation().otherBuilds())
        .singleElement()
        .matches(build -> build.result().passes() && build.original().passes());
    assertThat(bundle.report().explanation().workarounds())
        .containsExactly(new Explanation.Workaround("tool-1", "tool-2", ""));
  }

  @Test
  void aFixThatNeedsADroppedFlagIsNoDrift() throws Exception {
    given.script("bin/tool-1", "for f; do :; done; ! grep -qs alpha $f || " + FAIL);
    given.script("bin/tool-2", "[ \"$1\" = --target=on ]");
    given.command = "tool-1 --target=on @@";

    Bundle bundle = given.bundle();

    assertThat(bundle.report().main().command()).isEqualTo("tool-1 @@");
    assertThat(given.read("a.repro/ISSUE.md")).contains("| passes with `--target=on` | passes |");
  }

  @Test
  void anotherBugOfAnOlderBuildHoldsNothingBack() throws Exception {
    build("tool-2", "grep -q alpha $1");
    given.script(
        "bin/tool-1",
        "[ \"$1\" = --version ] && echo version 1.0 && exit\ngrep -q beta $1 || { echo 'LLVM ERROR: other'; exit 1; }");
    given.command = "tool-2 @@";

    Bundle bundle = given.bundle();

    assertThat(bundle.steps().get(0).text().strip()).isEqualTo("alpha");
    assertThat(given.read("a.repro/ISSUE.md"))
        .contains("| fails in another way: `tool: fatal error: other` | passes |");
  }

  @Test
  void aBuildThatFailsOnBothInAnotherWayHasNoRow() throws Exception {
    build("tool-1", "grep -q alpha $1");
    given.script("bin/tool-2", "echo 'LLVM ERROR: other'; exit 1");
    given.command = "tool-1 @@";

    assertThat(explanation().otherBuilds()).isEmpty();
  }

  @Test
  void aClangThatRunsAnotherBackEndHasNoRow() throws Exception {
    given.close();
    given.useInput("a.cl", "kernel void k(global float *p) { *p = convert_float(*p); }\n");
    given.command = "clang-22 -c --target=spirv64 @@ -o a.spv && spirv-val-2026 a.spv";

    assertThat(explanation().otherBuilds()).isEmpty();
  }

  @Test
  void aSwitchAfterWhichTheModuleIsInvalidIsNoWorkaround() throws Exception {
    given.script(
        "bin/clspv",
        "case $* in --version) ;; *-untyped*) echo bad >a.spv ;; *-physical*) echo good >a.spv ;; *) ! grep -qs alpha -- $* || "
            + FAIL
            + " ;; esac");
    given.script("bin/spirv-val", "! grep -qs bad $1 || { echo 'error: line 1: Odd'; exit 1; }");
    given.command = "clspv @@ -o a.spv";

    assertThat(explanation().workarounds())
        .singleElement()
        .matches(
            change -> change.describe(code -> code).contains("buffers, which needs a device with"));
  }

  @Test
  void aChangeThatMakesTheModuleInvalidDoesNotCountAsPassing() throws Exception {
    given.close();
    given.useInput(
        "a.spvasm",
        """
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %f "f"
        %void = OpTypeVoid
        %type = OpTypeFunction %void
        %int = OpTypeInt 32 0
        %pointer = OpTypePointer Private %int
        %variable = OpVariable %pointer Private
        %f = OpFunction %void None %type
        %entry = OpLabel
        %value = OpLoad %int %variable
        OpReturn
        OpFunctionEnd
        """);
    given.shell("spirv-as --target-env spv1.3 a.spvasm -o a.spv");
    given.input = given.directory.resolve("a.spv");
    given.script(
        "reader",
        "spirv-dis $1 >text; ! { grep -q 'Version: 1.3' text && grep -q OpLoad text && grep -q 'Variable.*Private' text && grep -q OpEntryPoint text; } || "
            + FAIL);
    given.command = "./reader @@";

    // From 1.4 on, an entry point must list the variable.
    assertThat(explanation().variations()).noneMatch(each -> each.change().to().contains("1.4"));
  }

  @Test
  void aFlagIsAWorkaroundOnlyIfTheOriginalPassesWithoutIt() throws Exception {
    given.command = "tool -g @@";
    build("tool", "[ \"$1\" = -g ] && grep -q alpha $2");
    assertThat(explanation().workarounds())
        .containsExactly(new Explanation.Workaround("-g", "", ""));
    assertThat(given.read("a.repro/.local/explanation.txt"))
        .contains("Workaround  tool " + given.input);

    given.script(
        "bin/tool",
        "for f; do :; done; [ \"$1\" = -g ] && grep -q alpha $f && "
            + FAIL
            + "\n! grep -qs beta $f");
    Explanation second = explanation();
    assertThat(second.variations())
        .extracting(variation -> variation.describe(code -> code))
        .containsExactly("passes without -g");
    assertThat(second.workarounds()).isEmpty();
  }

  @Test
  void anotherTargetIsNoWorkaround() throws Exception {
    given.command = "tool --target=gpu @@";
    build("tool", "[ \"$1\" = --target=gpu ] && grep -q alpha $2");

    assertThat(explanation().workarounds()).isEmpty();
  }

  @Test
  void aProgramOnPathThatSharesTheNameOfAScriptIsNeverRun() throws Exception {
    given.script("build", "! grep -q alpha $1 || " + FAIL);
    given.script("bin/build", ": >" + given.directory + "/ran");
    given.command = "./build @@";

    assertThat(explanation().otherBuilds()).isEmpty();
    assertThat(given.directory.resolve("ran")).doesNotExist();
  }

  @Test
  void nothingIsExplainedOfAFailureThatComesAndGoes() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    given.useFakeTool(
        "one\nalpha\n",
        (flags, text, limit) ->
            flags.contains("-x") && text.contains("alpha") && calls.incrementAndGet() % 2 == 0
                ? "LLVM ERROR: x"
                : FakeTool.PASSES);
    given.command = "./tool -x @@";

    assertThat(given.reduce().analysis().explanation()).isEqualTo(new Explanation());
  }

  @Test
  void withoutAnExplanationNoOtherBuildIsRun() throws Exception {
    build("tool-1", "grep -q alpha $1");
    given.script("bin/tool-2", ": >" + given.directory + "/ran");
    given.command = "tool-1 @@";
    given.explain = false;

    assertThat(explanation()).isEqualTo(new Explanation());
    assertThat(given.directory.resolve("ran")).doesNotExist();
  }
}
