package reduce.workflow.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.ScenarioTestBase;

/** A regression test fails while the bug is there, and passes once it is fixed. */
@Tag("slow")
class LitTestTest extends ScenarioTestBase {
  private static final String LIT = "python3 /usr/lib/llvm-15/build/utils/lit/lit.py";

  private static final String ODD_PARAMETER =
      """
      target triple = "nvptx64-nvidia-cuda"
      define ptx_kernel void @shade(ptr %pixels, i3 %level) {
        %wide = zext i3 %level to i32
        store i32 %wide, ptr %pixels
        ret void
      }
      """;

  @BeforeEach
  void letTheFlagsGo() {
    given.keepCommand = false;
  }

  /** What lit says of a bundle's test, in a suite like the translator's, with some builds. */
  private String verdictOn(String test, String... builds) throws Exception {
    given.shell("rm -rf suite && mkdir -p suite/bin");
    for (String build : Stream.concat(Stream.of(builds), Stream.of("FileCheck-15")).toList()) {
      given.script("suite/bin/" + build.replaceFirst("-\\d+$", ""), "exec " + build + " \"$@\"");
    }
    Files.writeString(
        given.directory.resolve("suite/lit.cfg"),
        """
        import lit.formats
        config.name = 'suite'
        config.test_format = lit.formats.ShTest(True)
        config.suffixes = ['.cl', '.ll', '.spvasm']
        config.substitutions.append(('%clang', 'clang'))
        config.available_features.update(['spirv-as', 'ptxas', 'nvptx-registered-target'])
        """);
    given.shell("cp a.repro/" + test + " a.repro/reduced*.spv suite");
    return given
        .shell("PATH=$PWD/suite/bin:$PATH " + LIT + " -a suite")
        .replaceFirst("^--.*\\n", "");
  }

  @Test
  void aTestKeepsTheExtensionThatOnlyTheFixedTranslatorAsksFor() throws Exception {
    given.useInput(
        "a.ll",
        """
        target triple = "spir64"
        define spir_func i32 @f(i32 %a, i32 %b) {
          %c = freeze i32 %a
          ret i32 %c
        }
        """);
    given.command =
        "llvm-as-14 @@ -o t.bc && llvm-spirv-14 --spirv-max-version=1.1 --spirv-ext=+SPV_KHR_bit_instructions t.bc -o t.spv";

    assertThat(given.bundle().report().main().command()).doesNotContain("--spirv");
    assertThat(given.read("a.repro/regression.ll"))
        .contains("RUN: llvm-spirv --spirv-ext=+SPV_KHR_bit_instructions %t.bc -o %t.spv\n");
    assertThat(verdictOn("regression.ll", "llvm-as-14", "llvm-spirv-14")).startsWith("FAIL");
    assertThat(verdictOn("regression.ll", "llvm-as-14", "llvm-spirv-19")).startsWith("PASS");
  }

  @Test
  void sourceGetsASuffixThatTheSuiteRuns() throws Exception {
    given.useInput(
        "a.clcpp",
        "template <class T> T add(T a, T b) { return a + b < a ? ~0u : a + b; }\n"
            + "kernel void k(global uint *p) { p[0] = add(p[1], p[2]); }\n");
    given.command =
        "clang-15 -c -target spir64 -O2 -emit-llvm -Xclang -no-opaque-pointers @@ -o t.bc && llvm-spirv-15 t.bc -o t.spv";
    given.keepCommand = true;
    given.bundle();

    assertThat(verdictOn("regression.cl", "clang-15", "llvm-spirv-15"))
        .startsWith("FAIL")
        .contains("llvm.uadd.sat");
    assertThat(verdictOn("regression.cl", "clang-15", "llvm-spirv-19")).startsWith("PASS");
  }

  @Test
  void bothTheCompilerAndTheAssemblerGetTheirProcessorBack() throws Exception {
    given.useInput("a.ll", ODD_PARAMETER);
    given.command = "llc-22 -mcpu=sm_90 @@ -o k.ptx && ptxas -arch=sm_90 k.ptx -o k.cubin";

    assertThat(given.bundle().report().title()).startsWith("llc: invalid PTX: ").contains(".u3");
    assertThat(given.read("a.repro/regression.ll"))
        .startsWith("; REQUIRES: nvptx-registered-target, ptxas\n");
    assertThat(verdictOn("regression.ll", "llc-22")).startsWith("FAIL").contains(".u3");
    given.shell("sed -i 's/\\bi3\\b/i8/g' a.repro/regression.ll");
    assertThat(verdictOn("regression.ll", "llc-22")).startsWith("PASS");
  }

  @Test
  void clspvGetsBackOnlyTheFlagsThatItsCodeUses() throws Exception {
    given.script(
        "clspv", "for f; do grep -qs half \"$f\" && echo 'LLVM ERROR: x' && exit 1; done; :");
    given.useInput("a.cl", "kernel void k(global half *p) {}\n");
    given.command = "./clspv -long-vector -enable-printf -spv-version=1.5 @@ -o a.spv";
    given.bundle();

    assertThat(given.read("a.repro/regression.cl")).doesNotContain("-long-vector", "printf");
  }

  @Test
  void aFailureThatSpirvAsWouldMendIsShownOnTheBinary() throws Exception {
    given.useInput(
        "a.spvasm",
        "OpCapability Kernel\nOpCapability Linkage\nOpMemoryModel Logical OpenCL\n%1 = OpTypeVoid\n%2 = OpTypeFunction %1\n");
    // The bound in the header becomes too low, which no assembly can say.
    given.shell(
        "spirv-as --target-env spv1.0 a.spvasm -o a.spv && printf '\\002' | dd of=a.spv bs=1 seek=12 conv=notrunc");
    given.input = given.directory.resolve("a.spv");
    given.script(
        "reader", "spirv-val \"$1\" 2>&1 | grep -q bound || exit 0; echo 'LLVM ERROR: x'; exit 1");
    given.command = "./reader @@";
    given.verify = false;
    given.bundle();

    assertThat(given.read("a.repro/ISSUE.md")).doesNotContain("spirv-as");
    assertThat(given.read("a.repro/regression.spvasm"))
        .startsWith("; RUN: reader %S/reduced.spv\n");
  }

  @Test
  void thereIsNoTestOfACommandThatSucceeds() throws Exception {
    given.useInput("a.c", "int f(void) { int unused; return 0; }\n");
    given.command = "clang-19 -fsyntax-only -Wall @@";
    given.regex = "unused variable";

    assertThat(given.bundle().report().title()).contains("warning: unused variable");
    assertThat(given.directory.resolve("a.repro/regression.c")).doesNotExist();
  }
}
