package reduce.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import reduce.opencl.passes.Bare;
import reduce.opencl.passes.DropStatements;
import reduce.opencl.passes.FoldConstants;
import reduce.opencl.passes.HoistOperands;
import reduce.opencl.passes.HoistStatements;
import reduce.opencl.passes.InlineVariables;
import reduce.opencl.passes.MergeVariables;
import reduce.opencl.passes.ReuseParameters;
import reduce.opencl.passes.ShortenStrings;
import reduce.opencl.passes.ShrinkUnknown;
import reduce.opencl.passes.SimplifyAccesses;
import reduce.opencl.passes.SimplifyLoops;
import reduce.opencl.passes.Suspects;
import reduce.opencl.passes.UseConstants;
import reduce.opencl.passes.UseParameters;

class CodePassesTest {
  private static final DropStatements DROP_STATEMENTS = new DropStatements(new Suspects(""));

  @Test
  void variableThatLosesItsDeclarationBecomesAParameter() {
    Edits.of(DROP_STATEMENTS, "uint f(void) { uint i = get_global_id(0); return i; }")
        .are("uint f(uint value) { return value; }");
  }

  @Test
  void variableThatLosesItsAssignmentStartsAtZero() {
    Edits.of(DROP_STATEMENTS, "int f() { int i; i = 5; return i; }")
        .include("int f() { int i = 0; return i; }");
  }

  @Test
  void noFunctionLosesItsReturn() {
    Edits.of(DROP_STATEMENTS, "int f(int a) { if (a) return 1; else return 2; }").are();
  }

  @Test
  void bareEditLeavesWhatItMakesDead() {
    Edits.of(new Bare(List.of(DROP_STATEMENTS)), "void g() {} void f() { g(); }")
        .are("void g() {} void f() {}");
  }

  @Test
  void hoistedBodyLosesItsJumpsAndItsLoopsHint() {
    Edits.of(
            new HoistStatements(),
            """
            void f(int *p) {
              #pragma unroll
              for (int i = 0; i < 4; i++) { p[i]++; break; }
            }
            """)
        .include("void f(int *p, int value) { { p[value]++; } }", "void f() {}");
  }

  @Test
  void conditionBecomesAStatement() {
    Edits.of(new HoistStatements(), "void f(int *p) { while (*p++); }")
        .include("void f(int *p) { *p++; }");
  }

  @Test
  void loopsBecomeWhile() {
    Edits.of(new SimplifyLoops(), "void f(int n) { for (; n;) n--; do n++; while (n); }")
        .are(
            "void f(int n) { while (n) n--; do n++; while (n); }",
            "void f(int n) { for (; n;) n--; while (n) n++; }");
  }

  @Test
  void onlyOperandsOfAFittingTypeAreHoisted() {
    Edits.of(new HoistOperands(), "int f(int *p, int i) { return p[i]; }")
        .are("int f(int i) { return i; }");
  }

  @Test
  void hoistedOperandKeepsItsPrecedence() {
    Edits.of(new HoistOperands(), "int f(int a) { return 2 * abs(a + 1); }")
        .include("int f(int a) { return 2 * (a + 1); }");
  }

  @Test
  void constantKeepsTheTypeThatChoosesAnOverload() {
    Edits.of(new UseConstants(), "void f(float a) { sqrt(a); }")
        .are("void f() { sqrt(0.0f); }", "void f() { sqrt(1.0f); }");
  }

  @Test
  void nothingIsDividedByZero() {
    Edits.of(new UseConstants(), "void f(int a, int b) { a /= b; }")
        .are("void f(int a) { a /= 1; }");
  }

  @Test
  void expressionBecomesAParameterOfItsType() {
    Edits.of(new UseParameters(), "void f(global float4 *p) { (p + 1)->x++; }")
        .include(
            "void f(global float4 *value) { value->x++; }", "void f(float value) { value++; }");
  }

  @Test
  void kernelGetsNoPrivatePointer() {
    Edits.of(new UseParameters(), "void g(int *); kernel void k(int a) { g(&a); }").are();
  }

  @Test
  void laterVariableGivesWayToAnEarlier() {
    Edits.of(new MergeVariables(), "int f(int a, float x, int b) { return a * x * b; }")
        .are("int f(int a, float x) { return a * x * a; }");
  }

  @Test
  void valueReplacesItsVariable() {
    Edits.of(new InlineVariables(), "int f(int a) { int b = a + 1; return b * 2; }")
        .are("int f(int a) { return (a + 1) * 2; }");
    Edits.of(new InlineVariables(), "int f(int a) { a = -a; return -a; }")
        .are("int f(int a) { return - -a; }");
  }

  @Test
  void constantsAreFolded() {
    Edits.of(new FoldConstants(), "enum { A = 3, B }; constant int t[(B << 1) / 4] = {0};")
        .are("constant int t[2] = {0};");
  }

  @Test
  void indexBecomesADereference() {
    Edits.of(new SimplifyAccesses(), "void f(int *p) { p[1]++; }")
        .are("void f(int *p) { (*p)++; }");
  }

  @Test
  void calledFunctionUsesAParameterThatItHas() {
    Edits.of(
            new ReuseParameters(),
            "int g(int *p, int a) { return *p; } void f(int *p) { g(p, 1); }")
        .are("int g(int *p, int a) { return a; } void f(int *p) { g(p, 1); }");
  }

  @Test
  void stringKeepsOnlyItsConversionsOrNothing() {
    Edits.of(new ShortenStrings(), "void f(int2 a) { printf(\"a is %2v2hld\\n\", a); }")
        .are("void f(int2 a) { printf(\"\", a); }", "void f(int2 a) { printf(\"%2v2hld\", a); }");
  }

  @Test
  void unknownCodeShrinksByBracketsAndTokens() {
    String macro = "#define TWICE(...) for (int i = 0; i < 2; i++)\n";
    List<String> expected =
        List.of(macro + "void f() { { return; } }", macro + "void f() { TWICE() { return; } }");
    Edits edits = Edits.of(new ShrinkUnknown(), macro + "void f() { TWICE(a b) { return; } }");
    assertThat(edits.results().stream().map(Edits::tokens))
        .containsAll(expected.stream().map(Edits::tokens).toList());
    Clang.assertAccepts("CL2.0", expected);
  }
}
