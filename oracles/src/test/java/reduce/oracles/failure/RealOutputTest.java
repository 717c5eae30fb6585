package reduce.oracles.failure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.Signature;
import reduce.oracles.process.Programs;

/** The recognisers, on what the installed tools print. */
class RealOutputTest {
  private static final String SPIR = "target triple = \"spir64-unknown-unknown\"\n";
  private static final String BROKEN = "define i32 @f() {\n  %a = add i32 %a, 1\n  ret i32 %a\n}\n";
  private static final String TRANSLATE = "llvm-as-19 in.ll && llvm-spirv-19 in.bc";

  @TempDir Path directory;

  private Signature failure(String file, String text, String command) throws Exception {
    Files.writeString(directory.resolve(file), text);
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", command).directory(directory.toFile());
    builder.environment().put("LLVM_DISABLE_SYMBOLIZATION", "1");
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isNotIn(0, 127);
    return Failures.signature(process.exitValue(), output);
  }

  @ParameterizedTest
  @ValueSource(strings = {"opt-22", "llc-22", "llc-15", "clang-22 -c", "llvm-as-19"})
  void brokenOrUnreadableIrIsRejected(String tool) throws Exception {
    Signature broken = failure("in.ll", BROKEN, tool + " in.ll -o out");

    Classification.REJECTED.assertIsThatOf(broken);
    assertThat(broken.detail()).endsWith("Only PHI nodes may reference their own value!");
    Classification.REJECTED.assertIsThatOf(failure("in.ll", "no IR", tool + " in.ll -o out"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"spirv-val", "spirv-opt -o out", "spirv-as", "llvm-spirv-19 -r", "llvm-spirv-19"})
  void whatIsNoModuleIsRejected(String tool) throws Exception {
    Classification.REJECTED.assertIsThatOf(
        failure("in", "this text is not a module at all", tool + " in"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "llc-22 --odd",
        "llc-22 in.ll",
        "opt-22 missing.ll",
        "spirv-opt --odd",
        "spirv-val missing",
        TRANSLATE
      })
  void aWrongFlagFileOrTripleIsNoBug(String command) throws Exception {
    String foreign = "target triple = \"odd\"\ndefine void @f() {\n  ret void\n}";

    Classification.UNSUITABLE.assertIsThatOf(failure("in.ll", foreign, command));
  }

  @ParameterizedTest
  @ValueSource(strings = {"clang-15", "clang-22"})
  void theSourceThatAWarningQuotesIsNotTheError(String clang) throws Exception {
    String source = "int f(int error) { return error / 0; }\n";
    String command = "echo no good; " + clang + " -fsyntax-only in.c; exit 1";

    assertThat(failure("in.c", source, command).detail()).isEqualTo("no good (exit status 1)");
  }

  @Test
  void theVerifierAfterAPassGivesItsComplaint() throws Exception {
    String load =
        "define void @f(ptr %p) {\n  load atomic i40, ptr %p acquire, align 8\n  ret void\n}";
    Signature signature =
        failure("in.ll", load, "opt-22 -disable-verify -passes=verify in.ll -o out");

    assertThat(Failures.words(signature)).startsWith("broken module: atomic memory access");
  }

  @Test
  void theTranslatorGivesItsReason() throws Exception {
    assertThat(failure("in.ll", SPIR + "@count = global i8 1", TRANSLATE).detail())
        .contains("Global variable cannot have Function storage class")
        .doesNotContain("count");
  }

  @Test
  void anExtensionThatIsOffIsADeclaredLimit() throws Exception {
    String array = SPIR + "define spir_func void @f(i64 %n) {\n  alloca i8, i64 %n\n  ret void\n}";

    Classification.LIMIT_CRASH.assertIsThatOf(
        failure("in.ll", array, "llc-22 -O0 -mtriple=spirv64 in.ll"));
  }

  @ParameterizedTest
  @CsvSource({"9999, UNSUITABLE", "4294967295, BUG"})
  void theValidatorMayBeTooOldForACapability(String number, Classification classification)
      throws Exception {
    classification.assertIsThatOf(
        failure("in", "OpCapability !" + number, "spirv-as in -o m.spv && spirv-val m.spv"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int half_of(int n) { return n / 2; } | UNSUITABLE",
        "kernel void k(global int *p) { *p = typo; } | UNSUITABLE",
        "int elsewhere(int); kernel void k(global int *p) { *p = elsewhere(1); } | UNSUITABLE_CRASH"
      })
  void aFaultOfTheSourceIsNoBugOfClspv(String source, Classification classification)
      throws Exception {
    assumeTrue(Programs.of(System.getenv()).find("clspv").isPresent(), "clspv is not on PATH");

    classification.assertIsThatOf(
        failure("in.cl", source, "clspv in.cl -o m.spv && spirv-val m.spv"));
  }
}
