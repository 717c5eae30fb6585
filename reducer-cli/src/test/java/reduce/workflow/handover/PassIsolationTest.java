package reduce.workflow.handover;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.ScenarioTestBase;
import reduce.harness.Shell;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Progress;
import reduce.workflow.stored.Explanation;
import reduce.workflow.stored.Report;

/** A failure is followed down to one pass. */
@Tag("slow")
class PassIsolationTest extends ScenarioTestBase {
  /** Reduced inputs of cases of the corpus. */
  private static final Path SMALL = Path.of("src/test/resources/small").toAbsolutePath();

  private static final String SATURATING =
      "uint f(uint a, uint b) { return a + b < a ? 0xffffffffu : a + b; }\n";

  @BeforeEach
  void letTheChainRun() {
    given.keepCommand = false;
  }

  private static Report.Result last(Bundle bundle) {
    return bundle.report().results().get(bundle.report().results().size() - 1);
  }

  @Test
  @Tag("corpus")
  void clspvHandsOverToClspvOptAndTheReportLeadsWithThat() throws Exception {
    new Shell(given.directory).assumeClspv();
    given.useInput(
        "a.cl", "kernel void k(global float *used, global float *spare) { *used = 1; }\n");
    given.command = "clspv @@ -arch=spir64 -physical-storage-buffers -o a.spv";

    assertThat(last(given.checkedBundle()).pass()).isEqualTo("physical-pointer-args");
    assertThat(given.read("a.repro/ISSUE.md"))
        .containsSubsequence("`physical-pointer-args`", "clspv-opt reduced.ll", "clspv reduced.cl");
    assertThat(given.read("a.repro/regression.ll"))
        .contains(
            "; RUN: clspv-opt ", "--passes=physical-pointer-args", "; RUN: FileCheck %s < %t.ll");
  }

  @Test
  void brokenIrLeadsToThePassThatBreaksIt() throws Exception {
    new Shell(given.directory).assumeClspv();
    given.useInput(
        "a.ll",
        """
        define <2 x i32> @f(ptr readonly byval(i32) %a, <2 x i32> %b) #0 {
          %c = shufflevector <2 x i32> %b, <2 x i32> zeroinitializer, <2 x i32> zeroinitializer
          ret <2 x i32> %c
        }

        define spir_kernel void @k(ptr addrspace(1) %a, ptr %b) {
          %c = call <2 x i32> @f(ptr %b, <2 x i32> zeroinitializer)
          %d = extractelement <2 x i32> %c, i32 0
          store i32 %d, ptr addrspace(1) %a
          ret void
        }

        attributes #0 = { noinline }
        """);
    given.command = "clspv -x ir @@ -o a.spv";

    assertThat(last(given.checkedBundle()).pass()).isEqualTo("undo-byval");
  }

  @Test
  @Tag("corpus")
  void anOptimisationLevelOfOptHandsOverToOnePass() throws Exception {
    given.input = SMALL.resolve("pass-opt14-vectorize.ll");
    given.command = "opt-14 -opaque-pointers '-passes=default<O2>' @@ -o out.bc";

    assertThat(last(given.checkedBundle()).commandLine())
        .startsWith("opt-14 -passes=loop-vectorize ");
  }

  @Test
  void spirvOptHandsOverToOnePass() throws Exception {
    given.useCase("pass-spirv-opt-adce");
    given.input = SMALL.resolve("pass-spirv-opt-adce.spvasm");

    assertThat(last(given.checkedBundle()).commandLine())
        .startsWith("spirv-opt --eliminate-dead-code-aggressive reduced-2.spv");
  }

  @Test
  void clangsBackEndHandsOverToLlc() throws Exception {
    given.useInput(
        "a.cl", "int f(int a, int b) { int c; return __builtin_sadd_overflow(a, b, &c); }\n");
    given.command = "clang-22 -c --target=spirv64 @@ -o a.spv";
    assertThat(last(given.checkedBundle()).commandLine()).startsWith("llc-22 ");
  }

  @Test
  void theBackEndBehindTheDriverForHlslHandsOverToLlc() throws Exception {
    given.useInput(
        "a.hlsl",
        """
        RWStructuredBuffer<int> Out;
        [numthreads(1, 1, 1)] void main() { Out[0] = __builtin_readcyclecounter(); }
        """);
    given.command = "clang-22 --driver-mode=dxc -hlsl-no-stdinc -spirv -T cs_6_6 -Fo a.spv @@";

    assertThat(last(given.bundle()).commandLine()).startsWith("llc-22 ");
  }

  @Test
  void aPassOfSpirvOptIsSingledOutByItsFlagAndNotByItsPrintedName() throws Exception {
    given.useInput(
        "a.spvasm",
        """
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %f "m"
        %void = OpTypeVoid
        %float = OpTypeFloat 32
        %int = OpTypeInt 32 0
        %zero = OpConstant %int 0
        %struct = OpTypeStruct %float
        %ps = OpTypePointer Function %struct
        %pf = OpTypePointer Function %float
        %fn = OpTypeFunction %void
        %f = OpFunction %void None %fn
        %entry = OpLabel
        %v = OpVariable %ps Function
        %p = OpAccessChain %pf %v %zero
        %r = OpLoad %float %p
        OpReturn
        OpFunctionEnd
        """);
    given.command =
        "spirv-as --target-env spv1.0 @@ -o a.spv"
            + " && spirv-opt --convert-local-access-chains --convert-relaxed-to-half a.spv -o b.spv"
            + " && spirv-val b.spv";

    assertThat(last(given.bundle()).pass()).isEqualTo("convert-relaxed-to-half");
  }

  @Test
  void oneOfLlcsOwnPassesIsBlamedAndTurnedOff() throws Exception {
    given.useInput(
        "a.ll",
        """
        target triple = "spirv64"
        define void @rows(i64 %id) {
        entry:
          %even = and i64 %id, 4294967294
          br label %loop
        loop:
          %i = phi i64 [ 0, %entry ], [ %next, %loop ]
          %next = add i64 %i, 1
          %row = add i64 %next, %even
          %low = trunc i64 %row to i32
          %value = sitofp i32 %low to float
          br label %loop
        }
        """);
    given.command = "llc-22 -filetype=obj @@ -o a.spv && spirv-val-2026 a.spv";
    given.explain = true;
    Report report = given.bundle().report();

    assertThat(report.makers())
        .singleElement()
        .matches(maker -> maker.pass().equals("Loop Strength Reduction"))
        .matches(maker -> maker.change().contains(" shl "));
    assertThat(report.explanation().workarounds())
        .contains(new Explanation.Workaround("", "-disable-lsr", ""));
  }

  @Test
  void theOptimisationThatMakesWhatTheTranslatorRejectsIsNamed() throws Exception {
    given.useInput("a.cl", SATURATING);
    given.command =
        "clang-15 -c -target spir64 -O2 -emit-llvm @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv";

    assertThat(given.checkedBundle().report().makers())
        .singleElement()
        .satisfies(
            maker -> {
              assertThat(maker.pass()).isEqualTo("InstCombinePass");
              assertThat(maker.change()).containsPattern("(?s)-.*select.*\\+.*llvm.uadd.sat");
            });
    assertThat(given.read("a.repro/regression.cl")).startsWith("// RUN: %clang ");
  }

  @Test
  @Tag("corpus")
  void aSourceThatIsNotParsedGoesToIrBeforeItShrinks() throws Exception {
    given.useInput(
        "a.cpp",
        "template <class T> T scale(T v) { return v * 3; }\nint run(int a) {\n  return scale((_BitInt(24))a);\n}\n");
    given.command =
        "clang-19 -c -target spir64 -O0 -emit-llvm @@ -o t.bc && llvm-spirv-19 t.bc -o t.spv";
    List<Long> sizes = new ArrayList<>();
    given.listener =
        new Listener() {
          @Override
          public void progress(Progress progress) {
            sizes.add(progress.size().lines());
          }
        };

    Bundle bundle = given.checkedBundle();

    assertThat(last(bundle).file()).isEqualTo("reduced.ll");
    assertThat(sizes.get(0)).as("the first verdict is on the IR").isGreaterThan(4);
  }
}
