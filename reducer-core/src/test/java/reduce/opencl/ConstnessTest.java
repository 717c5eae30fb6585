package reduce.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.opencl.edit.Source;

class ConstnessTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "void f(const int i) { i++; }",
        "void f(const int *p) { p[1] = 0; }",
        "void f(const int2 *p) { (*p).x = 0; }",
        "void f(const int *p) { int *q = p + 1; }",
        "void g(int *p); void f(const int i) { g(&i); }"
      })
  void aWayToWriteWhatIsConstIsAFlaw(String source) {
    assertThat(Source.of(source).flaws()).isNotEmpty();
    assertThat(Clang.errors("CL2.0", List.of(source)).get(0)).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void f(const int *p) { p++; }",
        "void f(int *const p) { *p = 0; }",
        "typedef int *P; void f(const P p) { *p = 0; }",
        "typedef const int C; void f(const int *p) { C *q = p; }",
        "struct S { int *p; }; void f(const struct S s) { *s.p = 0; }"
      })
  void whatClangTakesHasNoFlaw(String source) {
    assertThat(Source.of(source).flaws()).isEmpty();
    Clang.assertAccepts("CL2.0", List.of(source));
  }
}
