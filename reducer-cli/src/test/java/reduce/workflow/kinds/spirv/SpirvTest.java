package reduce.workflow.kinds.spirv;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.UserError;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.stored.Report;

/** SPIR-V from file to bundle. */
class SpirvTest extends ScenarioTestBase {
  private static final String KERNEL =
      """
      ; Version: 1.0
      OpCapability Addresses
      OpCapability Kernel
      OpMemoryModel Physical32 OpenCL
      OpEntryPoint Kernel %main "main"
      OpName %main "main"
      %void = OpTypeVoid
      %int = OpTypeInt 32 0
      %ptr = OpTypePointer CrossWorkgroup %int
      %zero = OpConstant %int 0
      %type = OpTypeFunction %void %ptr
      %main = OpFunction %void None %type
      %out = OpFunctionParameter %ptr
      %entry = OpLabel
      %old = OpLoad %int %out
      %sum = OpIAdd %int %old %zero
      OpStore %out %sum
      OpReturn
      OpFunctionEnd
      """;

  /** Valid, but llvm-spirv 15 cannot read the null. */
  private static final String UNREADABLE =
      KERNEL.replace("OpConstant %int 0", "OpConstantNull %int");

  private static final String INVALID = KERNEL.replace("OpIAdd", "OpFAdd");

  private void useBinary(String assembly) throws Exception {
    given.useInput("source.txt", assembly);
    assertThat(given.shell("spirv-as --target-env spv1.0 source.txt -o a.spv")).isEmpty();
    given.input = given.directory.resolve("a.spv");
  }

  @Test
  void withNoCommandAValidModuleGoesToTheReaderAndStaysValid() throws Exception {
    useBinary(UNREADABLE);
    given.command = null;

    Bundle bundle = given.bundle();

    assertThat(bundle.report().confirmed()).isTrue();
    assertThat(bundle.report().main().command()).matches("llvm-spirv-\\d+ -r @@ .*");
    assertThat(given.read("a.repro/reduced.spvasm"))
        .contains("OpConstantNull")
        .doesNotContain("OpStore");
    assertThat(given.read("a.repro/regression.spvasm"))
        .startsWith("; REQUIRES: spirv-as\n; RUN: spirv-as --target-env spv1.0 %s -o %t.spv\n");
    assertThat(
            given.shell(
                "cd a.repro; spirv-val reduced.spv; spirv-as --target-env spv1.0 reduced.spvasm -o - | cmp - reduced.spv"))
        .isEmpty();
  }

  @Test
  void anInvalidModuleKeepsItsFaultAndIsNoBugOfTheValidator() throws Exception {
    useBinary(INVALID);
    given.command = null;

    assertThat(given.bundle().steps().get(0).text()).contains("OpFAdd").doesNotContain("OpStore");
    assertThat(given.read("a.repro/ISSUE.md")).contains("invalid SPIR-V").doesNotContain("tracker");
  }

  @Test
  void assemblyInAReportReachesTheToolAsAssembly() throws Exception {
    given.useInput(
        "a.md", "The reader aborts:\n\n```\n$ spirv-dis a.spv\n" + UNREADABLE + "Aborted\n```\n");
    given.command = "spirv-as --target-env spv1.1 @@ -o t.spv && llvm-spirv-15 -r t.spv -o t.bc";

    StepResult result = given.bundle().steps().get(0);

    assertThat(result.toolInput()).isEqualTo("reduced.spvasm");
    assertThat(result.text())
        .contains("; Version: 1.1", "OpConstantNull")
        .doesNotContain("OpStore");
  }

  @Test
  void aTruncatedFileIsAnError() throws Exception {
    useBinary(KERNEL);
    given.shell("truncate -s -6 a.spv");
    given.command = "spirv-val @@";

    given.assertUserError(UserError.Reason.BAD_INPUT, "a.spv is cut off");
  }

  @Test
  void theReportShowsWhatTheValidatorRejectsInACompilersOutput() throws Exception {
    given.input = Path.of(System.getProperty("reduce.root"), "examples/validation-error/loops.ll");
    given.command = "llvm-as-15 @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv && spirv-val t.spv";
    given.keepCommand = false;

    Report report = given.bundle().report();

    assertThat(report.results())
        .singleElement()
        .satisfies(result -> assertThat(result.atFault()).contains("Op"));
    assertThat(given.read("loops.repro/ISSUE.md")).contains(report.main().atFault().strip());
  }

  @Test
  void spirvOnWhichALaterStageCrashesIsAStepOfTheChain() throws Exception {
    given.useInput(
        "a.ll",
        """
        target triple = "spir64"
        define spir_func i32 @f(i32 %a) {
          %b = mul i32 %a, 7
          ret i32 %b
        }
        """);
    given.script(
        "driver",
        "! spirv-dis $1 | grep -q OpIMul || { echo 'LLVM ERROR: no multiplier'; exit 1; }");
    given.command = Scenario.TRANSLATE + " && ./driver t.spv";
    given.keepCommand = false;

    Report report = given.bundle().report();

    assertThat(report.confirmed()).isTrue();
    assertThat(report.results())
        .extracting(Report.Result::commandLine)
        .last()
        .isEqualTo("driver reduced.spv");
  }
}
