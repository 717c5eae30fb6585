package reduce.workflow.reproducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.Hosts;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;
import reduce.workflow.Workflow;
import reduce.workflow.request.Request;
import reduce.workflow.request.SearchSettings;

/**
 * Who is blamed for what, on Oclgrind, PoCL and rusticl. A command that edits the source before it
 * compiles it stands in for a compiler that computes something else.
 */
@Tag("slow")
class ComparisonTest {
  private static final String INTS = "4 1 1 2 1 1 <size=16 int dump> 2147483647 2 3 4";
  private static final String FLOATS = "1 1 1 1 1 1 <size=16 float dump> 0.1 3 1e10 0";
  private static final String ON_POCL = "reduce compare PoCL @@";

  /** The tests share its drivers, which are slow to start. */
  private static Host host;

  @TempDir Path directory;

  @BeforeAll
  static void openHost() {
    host = Hosts.real(Path.of(""));
  }

  @AfterAll
  static void closeHost() {
    host.close();
  }

  private String compare(String source, String launch, String command)
      throws IOException, InterruptedException {
    Files.writeString(directory.resolve("k.cl"), source);
    if (!launch.isEmpty()) {
      Files.writeString(directory.resolve("k.sim"), "k.cl\nk\n" + launch);
    }
    FailureSpec spec = FailureSpec.NONE.withCommands(Command.parse(command), null);
    return Workflow.on(host.in(directory))
        .run(new Request("k.cl", null, spec, SearchSettings.ONE_RUN))
        .output();
  }

  private static String kernel(String type, String body) {
    return "kernel void k(global %s *a) {\n  int i = get_global_id(0);\n  %s\n}\n"
        .formatted(type, body);
  }

  private static String editing(String script) {
    String compile = " && clang-15 -w -target spir64 -c -emit-llvm t.cl -o t.bc";
    return DeviceStage.after(Command.parse("sed '" + script + "' @@ >t.cl" + compile), "PoCL")
        .toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          a[1] = i;                                          # a data race in global memory
          a[i] = a[i + 4];                                   # a read out of bounds
          int v[2] = {0}; a[i] = v[i];                       # an index out of bounds
          int2 v = 0; v[i] = 1; a[i] = v.x;                  # an index out of bounds
          int x; if (i) x = 1; a[i] = x;                     # an uninitialised value is stored
          if (i == 0) barrier(CLK_LOCAL_MEM_FENCE);          # reach the same barrier
          a[i] = a[i] + 1 > a[i];                            # signed integer overflow
          a[i] = (-a[i] - 1) * -1;                           # signed integer overflow
          a[i] = a[i] / i;                                   # a division by zero
          a[i] = ((int2)(a[i]) / i).x;                       # a division by zero
          a[i] = a[i] * 4.0f;                                # too large for its integer type
          a[i] = convert_char2((float2)(a[i])).x;            # too large for its integer type
          a[i] = clamp(i, a[i], 5);                          # the builtin is undefined
          a[i] = mul24(a[i], 2);                             # the builtin is undefined
          a[i] = convert_uchar_rte(255.5f);                  # too large for its integer type
          a[i] = i++ + i++;                                  # unsequenced
          """)
  void undefinedBehaviourGetsItsKindAndLine(String body, String kind) throws Exception {
    assertThat(compare(kernel("int", body), INTS, ON_POCL))
        .startsWith("the kernel is at fault: k.cl:3: ")
        .contains(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          float3 v = a[1]; *(global float3 *)a = v * v;
          float c; a[0] = sincos(a[0], &c); a[1] = fract(c, &c) + modf(c, a + 2);
          struct S { float3 p; } s; s.p = a[1]; *(global struct S *)a = s;
          struct S { int kind; float spare; } s; s.kind = 1; *(global struct S *)a = s;
          a[0] = convert_uchar_rte(255.2f) + convert_uchar_rtn(a[3]) + convert_uchar_rtp(254.5f);
          local float l[1]; event_t e = async_work_group_copy(l, a, 1, 0); wait_group_events(1, &e); a[1] = *l;
          a[3] = native_exp(a[0]) / a[1] + a[0] * a[0] - 0.01f;
          """)
  void aWellDefinedKernelIsNotAtFault(String body) throws Exception {
    assertThat(compare(kernel("float", body), FLOATS, ON_POCL)).startsWith("the outputs agree");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          a[3] = a[0] * 10 - 1;       # s/a.0. . 10 - 1/fma(a[0], 10, -1)/     # the outputs agree
          a[3] = sin(a[1]);           # s/sin(a.1.)/& * 1.0000005f/            # the outputs agree
          a[3] = (int)(a[1] / 3);     # s,a.1. / 3,nextafter(&\\, 0),          # the outputs agree
          a[3] = sin(a[1]);           # s/sin(a.1.)/& * 1.001f/                # wrong result
          a[3] = a[1] * 2;            # s/a.1. . 2/nextafter(&, 0)/            # wrong result
          """)
  void aFloatMayBeAsFarOffAsRoundingExplains(String body, String edit, String verdict)
      throws Exception {
    assertThat(compare(kernel("float", body), FLOATS, editing(edit))).startsWith(verdict);
  }

  @Test
  void aWrongResultNamesItsValuesAndWhoIsRight() throws Exception {
    assertThat(compare(kernel("int", "a[i] /= 2;"), INTS, editing("s,/= 2,/= 2 + (i == 3),")))
        .startsWith("wrong result: a[3] is 1, not 2\n  a[3] of 4: expected 2, actual 1\n")
        .contains("Wrong on: PoCL", "Right on: Oclgrind", "Right on: rusticl");
  }

  @Test
  void aMissingReturnIsAFaultOnlyIfItIsReached() throws Exception {
    String function = "inline int f(int x) { if (x < 4) return 1; }\n";

    assertThat(compare(function + kernel("int", "a[i] = f(i);"), INTS, editing("s/inline//")))
        .startsWith("the outputs agree");
    assertThat(compare(function + kernel("int", "a[i] = f(i + 1);"), INTS, ON_POCL))
        .startsWith("the kernel is at fault: k.cl:4: an uninitialised value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          a[3] = a[0] > 0.1;                                       # s/0.1/0.1f/
          a[3] = fast_length(a[2] * a[2] * a[2]);                  # s/fast_length/INFINITY + /
          struct S { char c; int x; } s = {1}; *(global struct S *)a = s; # s/= s;/= s; ((global char *)a)[1] = 9;/
          """)
  void whatTheSpecificationLeavesOpenIsNotCompared(String body, String edit) throws Exception {
    assertThat(compare(kernel("float", body), FLOATS, editing(edit)))
        .startsWith("the outputs agree");
  }

  @Test
  void aMacroOfTheCompilersOwnBlamesNoCompiler() throws Exception {
    String source = kernel("int", "\n#if __clang_major__ == 15\na[i] = 1;\n#endif");

    assertThat(compare(source, INTS, editing("")))
        .startsWith("no compiler is blamed: the result is not wrong once the macros are expanded");
  }

  @Test
  void aBrokenPromiseBlamesNoCompiler() throws Exception {
    String source =
        "int f(global int *restrict p, global int *restrict q) { *p = 1; *q = 2; return *p; }\n"
            + "kernel void k(global int *a, int n) { a[1] = f(a, a + n); }\n";
    String command = "clang-15 -O2 -target spir64 -c -emit-llvm @@ -o t.bc && " + ON_POCL + " t.bc";

    assertThat(compare(source, "1 1 1 1 1 1 <size=8 fill=5 dump> <size=4> 0", command))
        .startsWith("no compiler is blamed: ")
        .contains("restrict");
  }

  @Test
  void paddingIsNotCompared() throws Exception {
    String source = "struct S { char c; int x; };\n" + kernel("struct S", "if (!i) a->c = 1;");

    assertThat(compare(source, INTS, editing("s/a->c = 1/*(global int *)a = 1/")))
        .startsWith("the outputs agree");
  }

  @Test
  void aResultThatDependsOnTheOrderOfAtomicsBlamesNoCompiler() throws Exception {
    String source = kernel("int", "atomic_xchg(a, i);");

    assertThat(compare(source, INTS, editing("s/(a, i)/(a, 3 - i)/")))
        .startsWith("no compiler is blamed: if the work-items run in another order");
    assertThat(
            compare(
                kernel("int", "int old = atomic_dec(a); if (i) a[i] = old - atomic_add(a, 0);"),
                INTS,
                editing("s/old - /1 + &/")))
        .startsWith("no compiler is blamed: the kernel uses what an atomic operation returns");
  }

  @Test
  void aBreakOfTheAliasingRulesIsTheKernelsFault() throws Exception {
    String source =
        "int f(global int *p, global float *q) { *p = 1; *q = 0; return *p; }\n"
            + "kernel void k(global int *a, int n) { a[1] = f(a, (global float *)a + n); }\n";
    String command = "clang-15 -O2 -target spir64 -c -emit-llvm @@ -o t.bc && " + ON_POCL + " t.bc";

    assertThat(compare(source, "1 1 1 1 1 1 <size=8 fill=5 dump> <size=4> 0", command))
        .startsWith("the kernel is at fault: ")
        .contains("aliasing");
  }

  @Test
  void aBugOfTheReferenceBlamesNoCompiler() throws Exception {
    assertThat(compare(kernel("int", "a[i] = convert_int_rtn(i - 1.75f);"), INTS, ON_POCL))
        .startsWith("no compiler is blamed: ")
        .contains("no OpenCL driver here agrees with Oclgrind");
    assertThat(compare(kernel("int", "a[i] = convert_int_sat(NAN * a[i]);"), INTS, ON_POCL))
        .startsWith("no compiler is blamed: ");
    // PoCL has the same bug as Oclgrind here, and rusticl is right.
    assertThat(
            compare(kernel("int", "a[i] = get_global_size(3);"), INTS, "reduce compare rusticl @@"))
        .startsWith("no compiler is blamed: ");
  }

  @Test
  void aMadeUpLaunchDoesNotPutTheKernelAtFault() throws Exception {
    assertThat(compare(kernel("int", "a[i + 9999] = 1;"), "", ON_POCL))
        .startsWith(
            "no compiler is blamed: the kernel is undefined on each launch that was made up");
  }

  @Test
  void aLaunchAsWindowsSavesItIsRead() throws Exception {
    Files.writeString(
        directory.resolve("k.sim"), "\uFEFFk.cl\r\nk\r\n1 1 1\r\n1 1 1\r\n<size=4> 0");

    assertThat(compare(kernel("int", "*a = 1 / *a;"), "", ON_POCL)).contains("division by zero");
  }

  @Test
  void anIllFittingLaunchIsNamedByItsLine() {
    String source = "kernel void k(global int *a, long n) {}";
    for (List<String> misfit :
        List.of(
            List.of("<size=4 int> 1", "line 5: the parameter `n` has 8 bytes, and not 4"),
            List.of("<size=8>", "line 5: the parameter `n` is no local pointer"),
            List.of(
                "<size=8> 1\n<size=4> 1", "line 6: k has 2 parameters, and the launch has 3"))) {
      assertThatThrownBy(
              () -> compare(source, "1 1 1 1 1 1\n<size=4> 0\n" + misfit.get(0), ON_POCL))
          .hasMessageContaining("k.sim, " + misfit.get(1));
    }
  }

  @Test
  void imagesAndPrintfAreRefusedByName() throws Exception {
    assertThatThrownBy(() -> compare("kernel void k(image2d_t picture) {}", "", ON_POCL))
        .hasMessageContainingAll("`picture`", "image2d_t");
    assertThat(compare(kernel("int", "printf(\"%d\", i);"), INTS, ON_POCL))
        .contains("kernels that call printf are not supported");
  }
}
