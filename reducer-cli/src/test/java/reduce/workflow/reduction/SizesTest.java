package reduce.workflow.reduction;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.FakeTool;
import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.request.Sizes;

/** The size before a reduction is that of the user's own file. */
class SizesTest extends ScenarioTestBase {
  @Test
  @Tag("slow")
  void headersAreNotCountedInAnyStepOrAfterResuming() throws Exception {
    String source =
        "#include \"a.h\"\nkernel void k(global int *o) { *o = (Odd)o[1] * (Odd)o[2]; }\n";
    given.useInput("a.h", "typedef _BitInt(24) Odd;\n" + "int spare(int);\n".repeat(50));
    given.useInput("k.cl", source);
    given.command =
        "clang-15 -c -target spir64 -O0 -emit-llvm @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv";
    given.keepCommand = false;

    for (int run = 0; run < 2; run++) {
      assertThat(given.reduceIn("out").steps())
          .hasSize(2)
          .extracting(StepResult::before)
          .allSatisfy(
              before -> {
                assertThat(before.lines()).isEqualTo(2);
                assertThat(before.tokens()).isLessThan(50);
                assertThat(before.bytes()).isEqualTo(source.length());
              });
    }
  }

  @Test
  void theCommentsOfAModuleAreCounted() throws Exception {
    String module = "; one\n; two\n\n\n" + Scenario.TWO_BUGS;
    given.useFakeTool(
        "", (flags, text, limit) -> text.contains("i24") ? "LLVM ERROR: i24" : FakeTool.PASSES);
    given.useInput("a.ll", module);

    Sizes before = given.result().before();

    assertThat(before.lines()).isEqualTo(module.lines().count());
    assertThat(before.bytes()).isEqualTo(module.length());
  }

  @Test
  @Tag("slow")
  void bitcodeHasItsOwnBytes() throws Exception {
    given.useSmallCase("ir-freeze");

    StepResult result = given.result();

    assertThat(result.before().bytes()).isEqualTo(Files.size(given.input));
    assertThat(result.after().bytes()).isEqualTo(result.binary().orElseThrow().length);
  }
}
