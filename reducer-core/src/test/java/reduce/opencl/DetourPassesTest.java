package reduce.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import reduce.engine.Trials;
import reduce.opencl.passes.Pin;
import reduce.opencl.passes.SpellOutBuiltins;
import reduce.opencl.passes.StartAtZero;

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
  void whatIsFilledStartsAtZero() {
    Edits.of(new StartAtZero(), "void f() { int a[2]; *a = 1; a[1] = 1; }")
        .are("void f() { int a[2] = {0}; *a = 1; a[1] = 1; }");
    Edits.of(new StartAtZero(), "typedef struct { int x; } S; void f(S s) { s.x++; }")
        .are("typedef struct { int x; } S; void f() { S s = {0}; s.x++; }");
  }

  @Test
  void builtinIsWrittenAsWhatItDoes() {
    Edits.of(new SpellOutBuiltins(), "int f(int a) { return 2 * min(a, a + 1); }")
        .are("int f(int a) { return 2 * (a < (a + 1) ? a : (a + 1)); }");
    Edits.of(new SpellOutBuiltins(), "int2 f(global int *p) { return vload2(1, p); }")
        .are("int2 f(global int *p) { return ((global int2 *)p)[1]; }");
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
