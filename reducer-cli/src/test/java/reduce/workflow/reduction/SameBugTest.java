package reduce.workflow.reduction;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.harness.StepResults.outputOf;
import static reduce.harness.StepResults.signatureOf;

import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.chain.Outcome;
import reduce.workflow.stored.CheckStatus;

@Tag("slow")
class SameBugTest extends ScenarioTestBase {
  /** Crashes with no word and no trace, in one place for A with Z, and in another for A or B. */
  private static final String SILENT_TOOL =
      """
      #include <stdio.h>
      #include <string.h>
      static char text[4096];
      void first(void) { *(volatile int *)0 = 1; }
      void second(void) { *(volatile int *)0 = 2; }
      int main(int count, char **words) {
        FILE *file = fopen(words[1], "r");
        if (!file) return 2;
        fread(text, 1, sizeof text - 1, file);
        if (strchr(text, 'A') && strchr(text, 'Z')) first();
        if (strchr(text, 'B') || strchr(text, 'A')) second();
        return 0;
      }
      """;

  @Test
  void ofTwoRealBugsKeepsTheOneThatTheOriginalShows() throws Exception {
    Outcome outcome = given.reduce();

    assertThat(outcome.steps().get(0).text()).contains("llvm.uadd.sat").doesNotContain("i24");
    assertThat(outputOf(outcome.steps().get(0))).contains("Unexpected llvm intrinsic");
  }

  @Test
  void holdsTheFramesOfABareSignalThroughAWrapperThatForks() throws Exception {
    Files.writeString(given.directory.resolve("tool.c"), SILENT_TOOL);
    assertThat(given.shell("clang-15 -w tool.c -o tool")).isEmpty();
    given.script("wrapper", "\"$(dirname \"$0\")/tool\" \"$@\"\nexit $?");
    given.useInput("a.txt", "A\nB\nZ\n");
    given.command = "./wrapper @@";

    StepResult result = given.result();

    assertThat(signatureOf(result).frames()).startsWith("first");
    assertThat(result.text()).contains("A", "Z").doesNotContain("B");
  }

  @Test
  void theResultFailsWithOneVersionAndPassesWithTheOther() throws Exception {
    given.useCase("ir-freeze");
    given.passesOn = "llvm-spirv-19 @@ -o o.spv";
    given.reduceIn("out");

    assertThat(given.shell("llvm-spirv-14 out/reduced.bc -o o.spv")).contains("freeze");
    assertThat(given.shell("llvm-spirv-19 out/reduced.bc -o o.spv && echo passes"))
        .isEqualTo("passes\n");
  }

  @Test
  void whatPassesOnNeedsIsKept() throws Exception {
    given.passesOn = "grep -q mul @@";

    assertThat(given.result().text()).contains("llvm.uadd.sat", "mul");
  }

  @Test
  void passesOnThatFailsInAnotherWayOnlyHasToAvoidOurFailure() throws Exception {
    given.passesOn = "grep -q nowhere @@";

    Outcome outcome = given.reduce();

    assertThat(outcome.statistics().warnings())
        .singleElement()
        .asString()
        .contains("fails in another way");
    assertThat(outcome.steps().get(0).text()).doesNotContain("i24");
  }

  @Test
  void runawayMemoryIsReduced() throws Exception {
    given.useInput("a.txt", "one\ngrow\ntwo\n");
    given.script("tool", "grep -q grow $1 && head -c 4000000000 /dev/zero | tail; exit 0");
    given.command = "./tool @@";
    given.memory = 50L << 20;

    StepResult result = given.result();

    assertThat(signatureOf(result).kind()).isEqualTo("out of memory");
    assertThat(result.text().strip()).isEqualTo("grow");
  }

  @Test
  void aCheckSaysWhetherAFileFailsAsAsked() throws Exception {
    assertThat(given.check().status()).isEqualTo(CheckStatus.FAILS);
    given.regex = "InvalidBitWidth";
    assertThat(given.check().status()).isEqualTo(CheckStatus.FAILS_OTHERWISE);
    given.useInput("a.ll", "target triple = \"spir64\"\n");
    assertThat(given.check().status()).isEqualTo(CheckStatus.PASSES);
  }

  @Test
  void theSameUnreachableFromAnotherCallerIsAnotherBug() throws Exception {
    String stack =
        "Odd type\nUNREACHABLE executed at FooPass.cpp:8!\n#0 0x1 in n::type ()\n#1 0x2 in n::%s ()";
    given.useFakeTool(
        "one\nalpha\nnull\n",
        (flags, text, limit) ->
            text.contains("alpha")
                ? stack.formatted(text.contains("null") ? "constant" : "parameter")
                : FakeTool.PASSES);

    assertThat(given.result().text()).contains("alpha", "null").doesNotContain("one");
  }
}
