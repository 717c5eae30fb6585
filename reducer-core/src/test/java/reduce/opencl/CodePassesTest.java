package reduce.opencl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reduce.opencl.passes.Bare;
import reduce.opencl.passes.DropStatements;
import reduce.opencl.passes.FoldConstants;
import reduce.opencl.passes.HoistOperands;
import reduce.opencl.passes.HoistStatements;
import reduce.opencl.passes.InlineVariables;
import reduce.opencl.passes.MergeVariables;
import reduce.opencl.passes.ReuseVariables;
import reduce.opencl.passes.ShortenOperators;
import reduce.opencl.passes.ShortenStrings;
import reduce.opencl.passes.ShrinkUnknown;
import reduce.opencl.passes.SimplifyAccesses;
import reduce.opencl.passes.SimplifyBranches;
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
        .include(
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
    Edits.of(new UseConstants(), "void f(float a) { sqrt(a); }").are("void f() { sqrt(0.0f); }");
  }

  @Test
  void nothingIsDividedByZero() {
    Edits.of(new UseConstants(), "void f(int a) { a /= 7; }").are("void f(int a) { a /= 1; }");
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

  @Test
  void variableThatLosesItsAssignmentInOneArmStartsAtZero() {
    Edits.of(DROP_STATEMENTS, "int f(int a) { int i; if (a) i = 5; else i = 6; return i; }")
        .include("int f(int a) { int i = 0; if (a) i = 5; else; return i; }");
  }

  @Test
  void noLaneOfAValueIsWritten() {
    Edits.of(new InlineVariables(), "void f(int2 a) { int2 b = a + a; b.x = 1; }").are();
  }

  @Test
  void countedLoopCountsDown() {
    Edits.of(new SimplifyLoops(), "void f(int *p) { for (int i = 0; i < 8; i++) p[i] = 1; }")
        .include("void f(int *p) { for (int i = 8; i--;) p[i] = 1; }");
  }

  @Test
  void stepMovesIntoTheTest() {
    Edits.of(new SimplifyLoops(), "void f(int i, int n) { for (; i < n; i++); }")
        .include("void f(int i, int n) { while (i++ < n); }");
  }

  @Test
  void loopTakesTheTestThatItHoldsOrOnlyIdles() {
    Edits.of(new SimplifyLoops(), "void f(int *p, int n) { while (n) if (*p++) n = 0; }")
        .are(
            "void f(int *p) { while (*p++); }",
            "void f() { for (float value = 1; value;) value++; }");
  }

  @Test
  void nestedTestsAreJoined() {
    Edits.of(new SimplifyBranches(), "void f(int a, int b) { if (a || b) if (b) a++; }")
        .are("void f(int a, int b) { if ((a || b) && b) a++; }");
  }

  @Test
  void branchBecomesAChoiceOrItsTest() {
    Edits.of(new SimplifyBranches(), "void f(int a, int *p) { if (a) *p = 1; else *p = 2; }")
        .are("void f(int a, int *p) { *p = a ? 1 : 2; }", "void f(int a, int *p) { *p = a; }");
    Edits.of(new SimplifyBranches(), "int f(int a) { if (a) return 1; return 2; }")
        .are("int f(int a) { return a ? 1 : 2; }", "int f(int a) { return a; }");
  }

  @Test
  void operatorsGetShorter() {
    Edits.of(new ShortenOperators(), "int f(int a) { return a + 1 == 0; }")
        .are("int f(int a) { return !(a + 1); }");
    Edits.of(new ShortenOperators(), "void f(int a) { a += 1; a = a * 3; }")
        .are("void f(int a) { ++a; a = a * 3; }", "void f(int a) { a += 1; a *= 3; }");
  }

  @Test
  void compoundAssignmentIsForwardedWithItsOperator() {
    Edits.of(new InlineVariables(), "int f(int a) { a += 1; return a * 2; }")
        .are("int f(int a) { return (a + 1) * 2; }");
  }

  @Test
  void scalarLosesItsBraces() {
    Edits.of(new HoistOperands(), "constant int a = {2};").are("constant int a = 2;");
  }

  @Test
  void longChainOfVariablesBecomesOne() {
    String declared =
        IntStream.range(0, 8)
            .mapToObj(i -> "int v" + (i + 1) + " = v" + i + " * 3;")
            .collect(joining());
    Edits.of(new ReuseVariables(), "int f(int a) { const int v0 = a; " + declared + " return v8; }")
        .are("int f(int a) { int v0 = a; " + "v0 = v0 * 3;".repeat(8) + " return v0; }");
    Edits.of(new ReuseVariables(), "int f(int a) { int v0 = a; " + declared + " return v4 + v8; }")
        .are();
  }

  @Test
  void parameterGivesWayToWhatAPointerPointsTo() {
    Edits.of(new MergeVariables(), "void f(int *p, int a) { p[a] = 1; }")
        .are("void f(int *p) { p[*p] = 1; }");
  }
}
