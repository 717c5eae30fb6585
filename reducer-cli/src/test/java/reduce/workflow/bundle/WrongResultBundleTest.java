package reduce.workflow.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;

/** Real miscompiles, from the command line to the bundle. */
@Tag("slow")
class WrongResultBundleTest {
  private static final String CASES = "$ROOT/bench/miscompiles/";
  private static final String TO_BITCODE =
      "clang-15 -target spir64 -Xclang -no-opaque-pointers -c -emit-llvm @@ -o a.bc";

  private Shell user;

  @BeforeEach
  void openShell(@TempDir Path directory) {
    user = new Shell(directory);
  }

  @Test
  void aMiscompileOfTheTranslatorIsBlamedOnItAndPublishedWithoutTheUsersWords() {
    user.ok(
        """
        echo '#define SECRET_SIGN(x) -(x > 0)' >secret_header.h
        cat >secret.cl <<'END'
        #include "secret_header.h"
        kernel void secret_kernel(global float *secret_out, int unused, int secret_n) {
          secret_out[get_global_id(0)] = SECRET_SIGN(secret_n);
        }
        END
        printf 'secret.cl secret_kernel 2 1 1 1 1 1 <size=8 dump> 7777 0 <size=4> 8888 <size=4> 9999' >s.sim
        """);
    String command =
        TO_BITCODE + " && llvm-spirv-15 a.bc -o a.spv && llvm-spirv-15 -r a.spv -o b.bc";

    user.ok(
        "reduce secret.cl --launch s.sim --device PoCL --out-dir out --command '" + command + "'");

    assertThat(user.read("out/ISSUE.md"))
        .startsWith("# llvm-spirv: wrong result: `a[0] is 1, not -1`")
        .contains("InstCombinePass");
    assertThat(user.read("out/reduced.sim"))
        .isEqualTo("reduced.cl\nk\n1 1 1\n1 1 1\n<size=4 float dump> 0\n<size=4 int> 1\n");
    assertThat(user.read("out/values.txt")).isEqualTo("a[0] of 1: expected -1, actual 1\n");
    assertThat(user.read("out/regression.program_test"))
        .contains("program_binary_file: b.bc", "arg_out: 0 buffer float[1] -1 tolerance 0 ulp");
    assertThat(user.ok("unzip -p out/repro.zip"))
        .doesNotContainIgnoringCase("secret")
        .doesNotContain("7777", "8888", "9999", user.directory().toString());
    assertThat(user.run("reduce check out/repro.zip").status()).isOne();
    assertThat(user.ok("reduce check out --command '" + TO_BITCODE + " && cp a.bc b.bc'"))
        .contains("reduced.cl: fixed", "original secret.cl: fixed");
  }

  @Test
  void triageTakesTheLaunchBesideEachKernelAndTellsWhoIsAtFault() {
    user.ok(
        """
        mkdir in; cd in
        cp %spocl-exits/floor.* .
        cp floor.cl twin.cl; cp floor.sim twin.sim
        echo 'kernel void k(global int *o, int n) { *o = n; }' >race.cl; cp floor.sim race.sim
        echo 'kernel void k(global int *o) { o[get_global_id(0)] = 1; }' >right.cl
        """
            .formatted(CASES));

    String summary = user.ok("reduce triage in --wrong-result --device PoCL --write-jobs jobs");

    assertThat(summary).contains("2 bugs; 1 passing, 1 failing in another way");
    assertThat(user.read("triage/index.md")).contains("the kernel is at fault: race.cl:1");
  }

  @Test
  void theLaunchIsNeverOverwritten() {
    user.ok("cp " + CASES + "pocl-exits/floor.* .");

    for (String options : new String[] {"--wrong-result", "--launch floor.sim"}) {
      Shell.Done done = user.run("reduce floor.cl --device PoCL -o floor.sim " + options);

      assertThat(done.err()).contains("is a file that the command reads");
    }
  }

  @Test
  void aMiscompileOfSpirvOptGetsItsPassAndAScriptForAmber() {
    user.assumeClspv();
    user.ok("cp " + CASES + "spirv-opt-licm/floor.* .");

    user.ok(
        "reduce floor.cl --wrong-result --no-explain --command"
            + " 'clspv @@ -o a.spv && spirv-opt --ccp --loop-invariant-code-motion a.spv -o b.spv'");

    assertThat(user.read("floor.repro/ISSUE.md"))
        .startsWith("# spirv-opt: wrong result")
        .contains("once the pass `loop-invariant-code-motion` has run");
    assertThat(user.read("floor.repro/regression.amber"))
        .contains("OPENCL-C", "SHADER_OPTIMIZATION shader\n    --loop-invariant-code-motion\n");
  }

  @Test
  void aResultThatDependsOnTheWidthOfSizeTIsNoBugOfClspv() {
    user.assumeClspv();
    user.ok("echo 'kernel void k(global ulong *a) { *a = get_global_id(0) - 1; }' >k.cl");
    user.ok("echo 'k.cl k 1 1 1 1 1 1 <size=8 dump> 0' >k.sim");

    Shell.Done done = user.run("reduce k.cl --launch k.sim -- clspv k.cl -o k.spv");

    assertThat(done.status()).isOne();
    assertThat(done.err()).contains("no compiler is blamed: if size_t has 32 bits");
  }
}
