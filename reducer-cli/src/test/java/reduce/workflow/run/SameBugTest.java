package reduce.workflow.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.Verdict;
import reduce.oracles.process.Programs;

class SameBugTest extends InFolder {
  /** Crashes with no word and no trace, in one place for "alpha" and in another for "beta". */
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
        if (strstr(text, "alpha") && strstr(text, "omega")) first();
        if (strstr(text, "beta") || strstr(text, "alpha")) second();
        return 0;
      }
      """;

  @Test
  void ofTwoRealBugsKeepsTheOneThatTheOriginalShows() throws InterruptedException {
    Outcome outcome = given.reduce();

    assertThat(outcome.results().get(0).text()).contains("llvm.uadd.sat").doesNotContain("i24");
    assertThat(outcome.results().get(0).output()).contains("Unexpected llvm intrinsic");
  }

  private void useToolWithTwoBugs() throws IOException {
    given.useInput("a.txt", "one\nalpha\ntwo\nomega\nthree\n");
    given.script(
        "tool",
        "grep -q alpha $1 || exit 0; grep -q omega $1 && echo 'LLVM ERROR: ours' || echo 'LLVM ERROR: other'; exit 1");
    given.command = "./tool @@";
  }

  @Test
  void savesTheSmallestInputOfAnotherBug() throws Exception {
    useToolWithTwoBugs();
    assertThat(given.reduce().otherBugs())
        .singleElement()
        .satisfies(bug -> assertThat(bug.signature().detail()).isEqualTo("other"))
        .satisfies(bug -> assertThat(bug.text().strip()).isEqualTo("alpha"));
  }

  @Test
  void aLooseRegexDecidesAlone() throws Exception {
    useToolWithTwoBugs();
    given.regex = "LLVM ERROR";
    assertThat(given.result().text()).contains("omega");

    given.loose = true;
    assertThat(given.result().text()).doesNotContain("omega");
  }

  @Test
  void holdsTheFramesOfABareSignalThroughAWrapperThatForks() throws Exception {
    Files.writeString(given.folder.resolve("tool.c"), SILENT_TOOL);
    assertThat(given.shell("clang-15 -w tool.c -o tool")).isEmpty();
    given.script("wrapper", "\"$(dirname \"$0\")/tool\" \"$@\"\nexit $?");
    given.useInput("a.txt", "alpha\nbeta\nomega\n");
    given.command = "./wrapper @@";

    Result result = given.result();

    assertThat(result.signature().frames()).startsWith("first");
    assertThat(result.text()).contains("alpha", "omega").doesNotContain("beta");
  }

  @ParameterizedTest
  @CsvSource({
    "clspv-ir-bitcast-flags, ReplacePointerBitcastPass",
    "clspv-ir-bitcast-offset, SimplifyPointerBitcastPass"
  })
  void aSharedUnreachableKeepsItsPass(String name, String pass) throws Exception {
    assumeTrue(Programs.find("clspv").isPresent(), "clspv is not on PATH");
    given.useCase(name);
    given.jobs = 2;
    given.reduceIn("out");
    given.input = given.folder.resolve("out/reduced.bc");

    assertThat(Check.once(given.request()).signature().orElseThrow().frames())
        .containsExactly(pass);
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
  void whatPassesOnNeedsIsKept() throws InterruptedException {
    given.passesOn = "grep -q mul @@";

    assertThat(given.result().text()).contains("llvm.uadd.sat", "mul");
  }

  @Test
  void passesOnThatFailsInAnotherWayOnlyHasToAvoidOurFailure() throws InterruptedException {
    given.passesOn = "grep -q nowhere @@";

    Outcome outcome = given.reduce();

    assertThat(outcome.warnings()).singleElement().asString().contains("fails in another way");
    assertThat(outcome.results().get(0).text()).doesNotContain("i24");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aFailureOfOneCallInThreeIsStillReduced(int firstToFail) throws Exception {
    Path calls = given.folder.resolve("calls");
    given.script(
        "flaky",
        "echo >>%1$s; [ $(($(wc -l <%1$s) %% 3)) = %2$d ] || exit 0; exec llvm-spirv-15 \"$@\""
            .formatted(calls, firstToFail));
    given.command = "llvm-as-15 @@ -o t.bc && ./flaky t.bc -o t.spv";

    Outcome outcome = given.reduce();

    assertThat(outcome.failureRate()).isBetween(0.2, 0.5);
    assertThat(outcome.results().get(0).text())
        .contains("llvm.uadd.sat")
        .doesNotContain("i24", "shl");
  }

  @Test
  void aHangIsReducedAndASlowRunDoesNotPassForIt() throws Exception {
    given.useInput("a.txt", "spin\nslow\n");
    given.script(
        "tool",
        "grep -q slow $1 && grep -q spin $1 && exec sleep 600; grep -q . $1 && sleep 0.6; exit 0");
    given.command = "./tool @@";
    given.timeout = Duration.ofMillis(400);

    Result result = given.result();

    assertThat(result.signature().isHang()).isTrue();
    assertThat(result.text()).contains("spin", "slow");
  }

  @Test
  void runawayMemoryIsReduced() throws Exception {
    given.useInput("a.txt", "one\ngrow\ntwo\n");
    given.script("tool", "grep -q grow $1 && head -c 4000000000 /dev/zero | tail; exit 0");
    given.command = "./tool @@";
    given.memory = 50L << 20;

    Result result = given.result();

    assertThat(result.signature().kind()).isEqualTo("out of memory");
    assertThat(result.text().strip()).isEqualTo("grow");
  }

  @Test
  void aCheckSaysWhetherAFileFailsAsAsked() throws Exception {
    assertThat(Check.once(given.request()).verdict()).isInstanceOf(Verdict.SameFailure.class);
    given.regex = "InvalidBitWidth";
    assertThat(Check.once(given.request()).verdict()).isInstanceOf(Verdict.OtherFailure.class);
    given.useInput("a.ll", "target triple = \"spir64\"\n");
    assertThat(Check.once(given.request()).verdict()).isInstanceOf(Verdict.Passes.class);
  }
}
