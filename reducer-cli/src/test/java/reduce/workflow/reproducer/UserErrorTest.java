package reduce.workflow.reproducer;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.oracles.UserError.Reason.BAD_INPUT;
import static reduce.oracles.UserError.Reason.DOES_NOT_FAIL;
import static reduce.oracles.UserError.Reason.MISSING_TOOL;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.stored.CheckStatus;

class UserErrorTest extends ScenarioTestBase {
  private static final String UNVERIFIABLE =
      Scenario.TWO_BUGS.replace("shl i32 %a", "shl i32 %sum");

  private void useBitcode(UnaryOperator<byte[]> damage) throws IOException {
    given.useCase("ir-freeze");
    given.input =
        Files.write(given.directory.resolve("a.bc"), damage.apply(Files.readAllBytes(given.input)));
  }

  @Test
  void aMissingOrEmptyFile() throws IOException {
    given.useInput("a.ll", "");
    given.assertUserError(BAD_INPUT, "a.ll is empty");
    Files.delete(given.input);
    given.assertUserError(BAD_INPUT, "no such file");
  }

  @Test
  void bitcodeThatIsCutOff() throws IOException {
    useBitcode(bytes -> Arrays.copyOf(bytes, bytes.length / 2));
    given.assertUserError(BAD_INPUT, "cut off");
  }

  @Test
  void textThatIsCutOff() throws IOException {
    given.useInput("a.ll", Scenario.TWO_BUGS.substring(0, 200));
    given.assertUserError(BAD_INPUT, "a.ll:", "cut off");
  }

  @Test
  void bitcodeTooNewForEveryLlvm() throws IOException {
    // The producer's name has six bits a letter, and this turns LLVM14 into LLVM94.
    useBitcode(
        bytes -> {
          bytes[20] |= 2;
          return bytes;
        });
    given.assertUserError(MISSING_TOOL, "LLVM 94", "--llvm-bin");
  }

  @Test
  void bitcodeTooNewForTheTool() throws IOException {
    given.useCase("ir-opaque");
    given.command = "llvm-spirv-14 @@ -o out.spv";
    given.assertUserError(DOES_NOT_FAIL, "llvm-spirv does not take input.bc");
  }

  @Test
  void irThatFailsTheVerifierUnlessThatIsTurnedOff() throws Exception {
    given.useInput("a.ll", UNVERIFIABLE);
    given.command = "llvm-as-15 -disable-verify @@ -o t.bc && grep shl @@";
    given.regex = "shl";
    given.assertUserError(BAD_INPUT, "verifier", "does not dominate", "--no-verify");

    given.verify = false;
    assertThat(given.result().text()).contains("shl").doesNotContain("i24");
  }

  @Test
  void aLargeModuleThatFailsTheVerifier() throws IOException {
    given.useInput(
        "a.ll",
        UNVERIFIABLE + "@filler = global [1100000 x i8] c\"" + "x".repeat(1_100_000) + "\"\n");
    given.command = "grep -q 'shl i32 %sum' @@ && echo shown";
    given.regex = "shown";
    given.assertUserError(BAD_INPUT, "verifier", "--no-verify");
  }

  @Test
  void aBadRegex() {
    given.regex = "cast<(";
    given.assertUserError(BAD_INPUT, "not a regex");
  }

  @Test
  void aMissingTool() {
    given.command = "llvm-as-15 @@ -o t.bc && no-such-tool t.bc";
    given.assertUserError(MISSING_TOOL, "no-such-tool is not on PATH");
  }

  @Test
  void aDirectoryWithNoLlvm() {
    given.llvmBin = given.directory;
    given.assertUserError(MISSING_TOOL, "no llvm-as in");
  }

  @Test
  void aCommandThatNeverReadsTheInput() {
    given.command = "llvm-spirv-15 other.bc";
    given.assertUserError(BAD_INPUT, "never reads a.ll", "@@");
  }

  @Test
  void anInputThatDoesNotFailAsAsked() {
    given.regex = "UNREACHABLE";
    given.assertUserError(DOES_NOT_FAIL, "does not match", "Unexpected llvm intrinsic");
    given.regex = null;
    given.command = "llvm-as-15 @@";
    given.assertUserError(DOES_NOT_FAIL, "succeeds");
  }

  @Test
  void anInputOnWhichNoToolFails() throws IOException {
    given.useCase("ir-opaque");
    given.command = null;
    given.regex = "nothing prints this";
    given.assertUserError(DOES_NOT_FAIL, "llvm-spirv-15 @@ -o out.spv", "opaque pointer");
  }

  @Test
  void whatAnEmptyInputSatisfiesToo() throws IOException {
    given.regex = ".*";
    given.assertUserError(BAD_INPUT, "empty input matches");
    given.regex = null;
    given.command = "llvm-as-15 --no-such-flag @@";
    given.assertUserError(BAD_INPUT, "empty input", "--no-such-flag");
    given.command = null;
    given.test = List.of(given.script("test.sh", "exit 0").toString());
    given.assertUserError(BAD_INPUT, "script exits with 0 on an empty input");
  }

  @Test
  void passesOnThatHasTheBugToo() throws Exception {
    given.passesOn = Scenario.TRANSLATE;
    given.assertUserError(DOES_NOT_FAIL, "--passes-on");
    assertThat(given.check().status()).isEqualTo(CheckStatus.FAILS_OTHERWISE);
  }

  @Test
  void aCrashThatComesFromAnotherFileThanTheInput() throws Exception {
    given.shell("mkdir obj && llvm-as-15 a.ll -o obj/a.bc");
    given.command = "llvm-as-15 @@ && llvm-spirv-15 obj/a.bc -o x.spv";

    given.assertUserError(BAD_INPUT, "same way on an empty input");
  }
}
