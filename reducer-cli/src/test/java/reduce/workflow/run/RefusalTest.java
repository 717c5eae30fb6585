package reduce.workflow.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import reduce.command.Command;
import reduce.engine.Verdict;

class RefusalTest extends InFolder {
  private static final String UNVERIFIABLE = Setting.TWO_BUGS.replace("shl i32 %a", "shl i32 %sum");

  private void useBitcode(UnaryOperator<byte[]> damage) throws IOException {
    given.useCase("ir-freeze");
    given.input =
        Files.write(given.folder.resolve("a.bc"), damage.apply(Files.readAllBytes(given.input)));
  }

  @Test
  void aMissingOrEmptyFile() throws IOException {
    given.useInput("a.ll", "");
    given.assertRefused(2, "a.ll is empty");
    Files.delete(given.input);
    given.assertRefused(2, "does not exist");
  }

  @Test
  void bitcodeThatIsCutOff() throws IOException {
    useBitcode(bytes -> Arrays.copyOf(bytes, bytes.length / 2));
    given.assertRefused(2, "cut off");
  }

  @Test
  void textThatIsCutOff() throws IOException {
    given.useInput("a.ll", Setting.TWO_BUGS.substring(0, 200));
    given.assertRefused(2, "a.ll:", "cut off");
  }

  @Test
  void bitcodeTooNewForEveryLlvm() throws IOException {
    // The producer's name has six bits a letter, and this turns LLVM14 into LLVM94.
    useBitcode(
        bytes -> {
          bytes[20] |= 2;
          return bytes;
        });
    given.assertRefused(3, "LLVM 94", "--llvm-bin");
  }

  @Test
  void bitcodeTooNewForTheTool() throws IOException {
    given.useCase("ir-opaque");
    given.command = "llvm-spirv-14 @@ -o out.spv";
    given.assertRefused(1, "llvm-spirv does not take input.bc");
  }

  @Test
  void irThatFailsTheVerifierUnlessThatIsTurnedOff() throws Exception {
    given.useInput("a.ll", UNVERIFIABLE);
    given.command = "llvm-as-15 -disable-verify @@ -o t.bc && grep shl @@";
    given.regex = "shl";
    given.assertRefused(2, "verifier", "does not dominate", "--no-verify");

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
    given.assertRefused(2, "verifier", "--no-verify");
  }

  @Test
  void aBadRegex() {
    given.regex = "cast<(";
    given.assertRefused(2, "not a regex");
  }

  @Test
  void aMissingTool() {
    given.command = "llvm-as-15 @@ -o t.bc && no-such-tool t.bc";
    given.assertRefused(3, "no-such-tool is not on PATH");
  }

  @Test
  void aFolderWithNoLlvm() {
    given.llvmBin = given.folder;
    given.assertRefused(3, "no llvm-as in");
  }

  @Test
  void aCommandThatNeverReadsTheInput() {
    given.command = "llvm-spirv-15 other.bc";
    given.assertRefused(2, "never reads a.ll", "@@");
  }

  @Test
  void anInputThatDoesNotFailAsAsked() {
    given.regex = "UNREACHABLE";
    given.assertRefused(1, "does not match", "Unexpected llvm intrinsic");
    given.regex = null;
    given.command = "llvm-as-15 @@";
    given.assertRefused(1, "succeeds");
  }

  @Test
  void anInputOnWhichNoToolFails() throws IOException {
    given.useCase("ir-opaque");
    given.command = null;
    given.regex = "nothing prints this";
    given.assertRefused(1, "llvm-spirv-15 @@ -o out.spv", "opaque pointer");
  }

  @Test
  void whatAnEmptyInputSatisfiesToo() throws IOException {
    given.regex = ".*";
    given.assertRefused(2, "empty input matches");
    given.regex = null;
    given.command = "llvm-as-15 --no-such-flag @@";
    given.assertRefused(2, "empty input", "--no-such-flag");
    given.test = List.of(given.script("test.sh", "exit 0").toString());
    given.assertRefused(2, "script exits with 0 on an empty input");
  }

  @Test
  void passesOnThatHasTheBugToo() throws InterruptedException {
    given.passesOn = Setting.TRANSLATE;
    given.assertRefused(1, "--passes-on");
    assertThat(Check.once(given.request()).verdict()).isInstanceOf(Verdict.OtherFailure.class);
  }

  @Test
  void severalToolsThatFailInDifferentWays() throws Exception {
    given.script("clspv", "echo 'LLVM ERROR: not meant for me'; exit 1");
    Command reduce = Command.of(Setting.java("", "reduce.commands.Main", "a.ll"));

    assertThat(given.shell("PATH=$PWD:$PATH " + reduce + "; echo status $?"))
        .contains("several tools fail on a.ll in different ways")
        .containsPattern("--command '.*llvm-spirv.*'\n +llvm-spirv: Invalid")
        .containsPattern("--command 'clspv .*@@.*'\n +clspv: fatal error: not meant for me")
        .endsWith("status 2\n");
  }
}
