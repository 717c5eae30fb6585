package reduce.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import reduce.engine.Trials;
import reduce.opencl.passes.Pin;

class DetourPassesTest {
  @Test
  void writtenVariableBecomesVolatile() {
    Edits.of(new Pin(), "void f(int a) { int b; b = a; }")
        .are("void f(int a) { volatile int b; b = a; }");
  }

  @Test
  void calledFunctionBecomesNoinline() {
    Edits.of(new Pin(), "int g(int a) { return a * a; } void f() { g(1); }")
        .are("__attribute__((noinline)) int g(int a) { return a * a; } void f() { g(1); }");
  }

  @Test
  void searchTradesAHelperForAVolatile() throws Exception {
    String source = "void keep(int *p); void f() { int a[1]; *a = 7; keep(a); }";
    String result =
        new Trials<>(new OpenClC("", Includes.NONE), source)
            .search(
                text ->
                    text.contains("int a[1]")
                        && text.contains("*a = 7")
                        && (text.contains("keep(a)") || text.contains("volatile")),
                1);
    assertThat(Edits.tokens(result)).isEqualTo("void f ( ) { volatile int a [ 1 ] ; * a = 7 ; } ");
  }
}
