package reduce.workflow.hidden;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;
import reduce.shell.Command;

/** The failures behind an input's first, with real tools. */
@Tag("slow")
class HiddenFailuresTest {
  private static final String TRANSLATE =
      "clang-15 -c -target spir64 -O2 -emit-llvm -Xclang -no-opaque-pointers @@ -o t.bc"
          + " && llvm-spirv-15 t.bc -o t.spv";
  private static final String TWO_BUGS_IN_ONE_FUNCTION =
      """
      target triple = "spir64"
      declare i32 @llvm.uadd.sat.i32(i32, i32)
      define spir_kernel void @k(i32 addrspace(1)* %p, i32 %a, i32 %b) {
        %frozen = freeze i32 %a
        %sum = call i32 @llvm.uadd.sat.i32(i32 %frozen, i32 %b)
        store i32 %sum, i32 addrspace(1)* %p
        ret void
      }
      """;

  @TempDir Path directory;

  private Shell userWith(String name, String text) throws IOException {
    Files.writeString(directory.resolve(name), text);
    return new Shell(directory);
  }

  /** Surveys a file, and reduces nothing. */
  private static JsonNode survey(Shell user, String file, String command) throws IOException {
    return user.json(
        "reduce triage " + file + " --json --write-jobs jobs --command " + Command.quote(command));
  }

  private static List<String> titles(JsonNode index) {
    return index.get("bugs").findValuesAsText("title");
  }

  @Test
  void bothBugsOfOneFunctionGetABundleAndASecondRunRepeatsNoReduction() throws IOException {
    Shell user = userWith("k.ll", TWO_BUGS_IN_ONE_FUNCTION);
    String triage = "reduce triage k.bc --no-explain -- llvm-spirv-14 @@ -o out.spv 2>&1";

    user.ok("llvm-as-14 k.ll && " + triage);

    assertThat(user.ok("cat triage/*.repro/reduced.ll")).contains("freeze", "uadd.sat");
    assertThat(user.read("triage/index.md"))
        .contains("2 bugs in 1 failing input", "| `k` |", "behind");
    assertThat(user.ok(triage)).contains("2 bugs;").doesNotContain("reducing");
    assertThat(user.run("reduce check triage").out()).doesNotContain("different");
  }

  @Test
  void aPlainReductionEndsWithALineOnTheBugBehindIt() throws IOException {
    Shell user = userWith("k.ll", TWO_BUGS_IN_ONE_FUNCTION);

    String summary = user.ok("llvm-as-14 k.ll && reduce k.bc -- llvm-spirv-14 @@ -o out.spv");

    assertThat(summary.lines()).last().asString().contains("at least 1 more bug");
    assertThat(user.ok("ls k.repro/other-bugs")).startsWith("input-1-");
  }

  @Test
  void eachKernelHasItsBugItsLinesAndItsWorkaroundAndOneFlagCompilesAll() throws IOException {
    Shell user = new Shell(directory);

    String summary =
        user.ok(
            "cp $ROOT/examples/capture/blend.cl . && reduce triage blend.cl --command '"
                + TRANSLATE
                + "'");

    assertThat(summary.strip()).startsWith("All of `./blend.cl` compiles with `-O0`");
    assertThat(user.read("triage/index.md"))
        .containsPattern("\\| `lighten` \\|(?: fails \\|  \\||  \\| fails \\|)\n\\| `dither` ")
        .contains("These compile alone (1): `invert`.", "Succeeds with `-O0`");
    assertThat(user.ok("grep -rh --exclude-dir=given 'dither at' triage/*.repro/.local"))
        .containsPattern("dither at blend.cl:(?:18|19|2[0-2])");
  }

  @Test
  void twoBugsInOneStatementOfSourceAreBothFound() throws IOException {
    Shell user =
        userWith(
            "k.cl",
            """
            kernel void k(global uint *p, uint a, uint b, uint4 c) {
              *p = (a + b < a ? UINT_MAX : a + b) ^ __builtin_reduce_add(c);
            }
            """);

    assertThat(String.join("\n", titles(survey(user, "k.cl", TRANSLATE))))
        .contains("uadd.sat", "reduce.add");
  }

  @Test
  void entryPointsOfSpirvAreTriedApartAndLookedBehind() throws IOException {
    Shell user = new Shell(directory);

    JsonNode index =
        survey(user, "$CORPUS/spv-read-construct/input.spv", "llvm-spirv-15 -r @@ -o t.bc");

    assertThat(index.at("/inputs/0/passing")).hasSize(1);
    assertThat(titles(index)).anyMatch(title -> title.contains("getValueType(Vector1)"));
  }

  /** The tool's second failure is on a parameter that nothing uses, which the input has not. */
  @Test
  void aFailureThatTheEditCausesIsNoBugOfTheInput() throws IOException {
    Shell user =
        userWith(
            "k.cl",
            "kernel void k(global int *out, int a) {\n  *out = clz(a);\n  out[1] = 2;\n}\n");
    user.ok(
        """
        cat >tool <<'END'
        #!/bin/sh
        grep -q clz $1 && { echo 'LLVM ERROR: cannot count'; exit 1; }
        [ $(grep -ow a $1 | wc -l) = 1 ] && { echo 'LLVM ERROR: idle parameter'; exit 1; }
        exit 0
        END
        chmod +x tool
        """);

    assertThat(titles(survey(user, "k.cl", "./tool @@")))
        .singleElement()
        .asString()
        .contains("cannot count");
  }

  @Test
  void theSearchOfALibraryWhoseFunctionsAllFailStopsAndSaysSo() throws IOException {
    Shell user =
        userWith(
            "tool",
            "#!/bin/sh\n! grep -q kernel $1 || { echo 'LLVM ERROR: no kernels'; exit 1; }\n");
    user.ok("chmod +x tool; seq -f 'kernel void k%g() {}' 300 >k.cl");

    JsonNode failing = survey(user, "k.cl", "./tool @@").at("/inputs/0/failing");

    assertThat(failing).hasSize(32);
    assertThat(failing.get(31).get("remark").asText()).contains("stops after 32");
  }

  /** Only clspv defines that macro, and clang expands the source. */
  @Test
  void aKernelThatTheToolNeverCompilesIsNotTried() throws IOException {
    Shell user =
        userWith(
            "k.cl",
            """
            kernel void masked(int has, global int *mask, global int *out) { *out = *(has ? mask : 0); }
            #include "target.h"
            #ifdef FOR_VULKAN
            kernel void vulkan(global int *p) { *p = 1; }
            #else
            kernel void other(global int *p) { *p = 1; }
            #endif
            """);
    userWith("target.h", "#if VULKAN >= 100\n#define FOR_VULKAN\n#endif\n").assumeClspv();

    assertThat(survey(user, "k.cl", "clspv @@ -o out.spv").at("/inputs/0/passing"))
        .map(JsonNode::asText)
        .containsExactly("vulkan");
  }
}
