package reduce.opencl;

import java.util.List;
import org.junit.jupiter.api.Test;
import reduce.engine.Edit;
import reduce.opencl.edit.Editor;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.passes.ChangeResults;
import reduce.opencl.passes.DropDeclarations;
import reduce.opencl.passes.DropFields;
import reduce.opencl.passes.DropFunctions;
import reduce.opencl.passes.DropItems;
import reduce.opencl.passes.DropParameters;
import reduce.opencl.passes.DropQualifiers;
import reduce.opencl.passes.InlineFunctions;
import reduce.opencl.passes.InlineTypes;
import reduce.opencl.passes.KeepReachable;
import reduce.opencl.passes.MergeFields;
import reduce.opencl.passes.Rename;
import reduce.opencl.passes.SimplifyTypes;
import reduce.opencl.passes.SinkValues;
import reduce.opencl.passes.Suspects;
import reduce.opencl.passes.UnwrapTypes;
import reduce.opencl.passes.UseScalars;

class DeclarationPassesTest {
  private static final Suspects NOBODY = new Suspects("");

  @Test
  void keepsWhatKernelsOrSuspectsReach() {
    String source =
        """
        typedef int T;
        static T used() { return 1; }
        T spare() { return 2; }
        kernel void k() { used(); }
        """;
    Edits.of(new KeepReachable(new Suspects("on function '@spare'")), source)
        .are(
            "typedef int T; T spare() { return 2; }",
            "typedef int T; static T used() { return 1; } kernel void k() { used(); }");
  }

  @Test
  void calleeStaysCompiledWhenItsCallerGoes() {
    Edits.of(new DropFunctions(NOBODY), "static inline void g() {} void f() { g(); }")
        .are("void g() {}", "void g(); void f() { g(); }");
  }

  @Test
  void kernelNeverCallsAnUndefinedFunction() {
    Edits.of(new DropFunctions(NOBODY), "int g(int a) { return a * a; } kernel void k() { g(1); }")
        .are(
            "int g(int a) { return a * a; }",
            "int g(int a) { return 0; } kernel void k() { g(1); }");
  }

  @Test
  void unusedDeclarationTakesWhatOnlyItUsed() {
    Edits.of(new DropDeclarations(), "typedef int T; constant T x = 1; void f() {}")
        .are("void f() {}");
  }

  @Test
  void parameterGoesWithItsArguments() {
    Edits.of(
            new DropParameters(),
            "int g(int, int); int g(int a, int b) { return a; } void f() { g(1, 2); }")
        .are("int g(int); int g(int a) { return a; } void f() { g(1); }");
  }

  @Test
  void blockLosesAParameterWithItsArgument() {
    Edits.of(new DropParameters(), "void f() { (^(int a) {})(1); }")
        .are("void f() { (^() {})(); }");
  }

  @Test
  void fieldGoesWithItsInitialisers() {
    Edits.of(
            new DropFields(),
            "struct S { int a, b; }; int f() { struct S s[] = {{1, 2}}; return s->b; }")
        .are("struct S { int b; }; int f() { struct S s[] = {{2}}; return s->b; }");
  }

  @Test
  void unusedFieldsBecomeOneArray() {
    Edits.of(new MergeFields(), "struct S { int a; float b; int c; };")
        .are("struct S { int a[3]; };");
  }

  @Test
  void listsLoseItems() {
    Edits.of(DropItems.OF_ANY_LIST, "enum { A, B }; constant int t[2] = {A, 2};")
        .are("enum { A }; constant int t[2] = {A, 2};", "enum { A, B }; constant int t[2] = {A};");
    Edits.of(DropItems.OF_ANY_LIST, "constant int2 v = (int2)(1, 2);")
        .are("constant int2 v = (int2)(1);", "constant int2 v = (int2)(2);");
  }

  @Test
  void resultThatNobodyTakesGoes() {
    Edits.of(new ChangeResults(), "global int *f(global int *p) { return p++; }")
        .are("void f(global int *p) { p++; }");
  }

  @Test
  void storedValueIsReturned() {
    Edits.of(new SinkValues(), "void f(float *out, float a) { *out = a * a; }")
        .are("float f(float a) { return a * a; }");
    Edits.of(new SinkValues(), "void g(int); void f(int *p) { g(*p); }")
        .are("int f(int *p) { return *p; }");
  }

  @Test
  void inlinedFunctionKeepsItsNamesApart() {
    Edits.of(
            new InlineFunctions(),
            "int g(int a) { a++; return a + 1; } int f(int a) { return 2 * g(a); }")
        .are("int f(int a) { int value = a; value++; return 2 * (value + 1); }");
  }

  @Test
  void inlinedProcedureStaysUnderItsCondition() {
    Edits.of(new InlineFunctions(), "void g(int *q) { *q = 1; } void f(int *p) { if (p) g(p); }")
        .are("void f(int *p) { if (p) { *p = 1; } }");
  }

  @Test
  void typedefIsWrittenOut() {
    Edits.of(new InlineTypes(), "typedef global uint *P; P f(P p) { return p; }")
        .are("global uint *f(global uint *p) { return p; }");
  }

  @Test
  void recordMovesToItsOnlyUse() {
    Edits.of(new InlineTypes(), "struct S { int a; }; void f() { struct S s; }")
        .are("void f() { struct S { int a; } s; }");
  }

  @Test
  void recordBecomesItsOnlyField() {
    Edits.of(new UnwrapTypes(), "typedef struct { float a; } S; float f(S s) { return s.a; }")
        .are("typedef float S; float f(S s) { return s; }");
  }

  @Test
  void pointerBecomesWhatItPointsTo() {
    Edits.of(new UnwrapTypes(), "int f(global int *p) { return p[2] + *p; }")
        .are("int f(int p) { return p + p; }");
  }

  @Test
  void vectorBecomesAScalar() {
    Edits.of(new SimplifyTypes(), "float4 f(float4 a) { return a; }")
        .are("int f(int a) { return a; }", "float f(float a) { return a; }");
  }

  @Test
  void kernelKeepsTheAddressSpaceThatItNeeds() {
    Edits.of(new DropQualifiers(), "kernel void k(const global int *p) {}")
        .are("void k(const global int *p) {}", "kernel void k(global int *p) {}");
  }

  @Test
  void namesBecomeShortButBuiltinsAndSwizzlesStay() {
    Source source =
        Source.of(
            """
            typedef struct { float2 length; } ray;
            __kernel void trace(__global ray *b, float a) { b->length.x = length(b->length) + a; }
            """);
    List<Rewrite> all = new Rename().edits(source).map(Edit::change).toList();
    String renamed = Editor.apply(source, all).orElseThrow().toString();
    new Edits("CL1.2", source.toString(), List.of(renamed))
        .are(
            """
            typedef struct { float2 x; } S;
            kernel void k(global S *a, float b) { a->x.x = length(a->x) + b; }
            """);
  }

  @Test
  void pointerToConstDataKeepsItsConst() {
    Edits.of(new DropQualifiers(), "int f(const int *p) { const int *q = p + 1; return *q; }")
        .include("int f(int *p) { const int *q = p + 1; return *q; }");
  }

  @Test
  void inlinedFunctionWithOnlyEarlyReturnsGivesZero() {
    Edits.of(
            new InlineFunctions(),
            "int g(int a) { if (a) return 1; else return 2; } int f(int b) { return min(g(b), b); }")
        .are("int f(int b) { if (b); else; return min(0, b); }");
  }

  @Test
  void inlinedBodyStaysAfterTheLabelOfItsCall() {
    Edits.of(
            new InlineFunctions(),
            "int g() { int a = 1; return a; } void f(int *p) { switch (*p) { case 1: *p = g(); } }")
        .are("void f(int *p) { switch (*p) { case 1:; int a = 1; *p = a; } }");
  }

  @Test
  void kernelPutsItsLastValueInAVolatile() {
    Edits.of(new SinkValues(), "kernel void k(global int *p, int a) { if (a > 1) *p = 0; a++; }")
        .are("kernel void k(int a) { volatile int value = a > 1; }");
  }

  @Test
  void kernelThatOnlyAFunctionCallsLosesItsBody() {
    Edits.of(new DropFunctions(NOBODY), "kernel void k() {} void f() { k(); }")
        .include("kernel void k(); void f() { k(); }");
  }

  @Test
  void listLosesItsDesignators() {
    Edits.of(DropItems.OF_ANY_LIST, "constant struct { int a, b; } s = {.a = 1, .b = 2};")
        .include("constant struct { int a, b; } s = {1, 2};");
  }

  @Test
  void recordBehindPointersBecomesVoidAndNoFieldGetsAPointerOfAnotherType() {
    Edits.of(new SimplifyTypes(), "struct S { struct S *p; } s = {&s};")
        .are("struct S { void *p; } s = {&s};");
  }

  @Test
  void shortArrayBecomesAVector() {
    Edits.of(new UnwrapTypes(), "int f() { int a[2] = {1, 2}; return a[1]; }")
        .are("int f() { int2 a = {1, 2}; return a[1]; }");
  }

  @Test
  void allVectorsBecomeScalarsWithTheirBuiltins() {
    Edits.of(new UseScalars(), "char2 f(int4 a) { return convert_char2_sat(a.xy); }")
        .are("char f(int a) { return convert_char_sat(a); }");
  }

  @Test
  void constantDoesNotBecomeAWritableGlobal() {
    Edits.of(new DropQualifiers(), "constant int a = 1;").are();
  }

  @Test
  void arrayKeepsItsLengthWithoutItsValues() {
    Edits.of(DropItems.OF_ANY_LIST, "constant int t[] = {0, 0, 1,};")
        .include("constant int t[3] = {1,};", "constant int t[] = {0, 0, 1};");
  }
}
