package reduce.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.engine.Pass;
import reduce.opencl.edit.Editor;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.passes.ShrinkUnknown;
import reduce.opencl.passes.UseParameters;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.NodeKind;

class DialectTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          C    | typedef unsigned uint; int kernel(uint global, int half) { return global + half; }
          CPP  | void f(std::vector<int> &v) { auto p = new std::pair<int, int>(1, 2); delete p; }
          CPP  | struct S : B { S() : x{}, y(R"a( )" )a") {} void f() const override {} int x, y; };
          CUDA | __global__ void __launch_bounds__(64) k(float *local) { __shared__ int a[4]; }
          HLSL | RWBuffer<float4> b : register(u0); cbuffer C : register(b0) { uint n; } int a;
          HLSL | [numthreads(1, 1, 1)] void main(in uint3 i : SV_GroupID) { [unroll] for (;;) {} }
          GLSL | layout(binding = 0) buffer B { vec4 v[]; } b; layout(local_size_x = 1) in;
          """)
  void theParserReadsEachLanguage(Dialect dialect, String text) {
    Source source = Source.of(text, dialect);
    assertThat(source.nodes(NodeKind.UNKNOWN)).isEmpty();
    assertThat(Edits.tokens(source.formatted().toString())).isEqualTo(Edits.tokens(text));
  }

  @Test
  void theMembersOfAnInterfaceBlockAreInScope() {
    String shader = "uniform U { float scale; }; float f() { return scale; }";
    assertThat(Source.of(shader, Dialect.GLSL).flaws()).isEmpty();
  }

  @Test
  void anEditWritesNoTypeOfOpenClInC() {
    assertThat(results(new UseParameters(), "void f(unsigned char *p) { p[0]++; }"))
        .anyMatch(result -> result.contains("unsigned char value"))
        .noneMatch(result -> result.contains("uchar"));
  }

  @Test
  void mainGainsNoParameter() {
    assertThat(results(new UseParameters(), "int a; int main() { return a + 1; }")).isEmpty();
  }

  @Test
  void aPragmaLosesItsClauses() {
    assertThat(results(new ShrinkUnknown(), "#pragma omp parallel num_threads(4)\n"))
        .contains("#pragma omp parallel\n");
  }

  @Test
  void cutsInParsedCodeLeaveItWellFormed() {
    assertThat(results(new ShrinkUnknown(), "int f(void) { return 1; }"))
        .containsOnly("int f() { return 1; }");
  }

  private static List<String> results(Pass<Source, Rewrite> pass, String text) {
    Source source = Source.of(text, Dialect.C);
    return pass.edits(source)
        .flatMap(edit -> Editor.apply(source, List.of(edit.change())).stream())
        .map(Source::toString)
        .toList();
  }
}
