package reduce.opencl;

import org.junit.jupiter.api.Test;
import reduce.opencl.passes.DropParameters;
import reduce.opencl.passes.FlattenNamespaces;
import reduce.opencl.passes.FreeMethods;
import reduce.opencl.passes.HoistLambdas;
import reduce.opencl.passes.InlineTypes;
import reduce.opencl.passes.InstantiateTemplates;
import reduce.opencl.passes.OpenClasses;

class CppPassesTest {
  @Test
  void namespaceGoesWithEveryMentionOfIt() {
    Edits.ofCpp(
            new FlattenNamespaces(),
            "namespace n { int f(); } using namespace n; int g() { return n::f(); }")
        .are("int f(); int g() { return f(); }");
  }

  @Test
  void templateTakesItsArgumentsAndDefaults() {
    Edits.ofCpp(
            new InstantiateTemplates(),
            "template <typename T, int N = 2> struct S { T a[N]; }; void f(S<float> s) {}")
        .are("struct S { float a[2]; }; void f(S s) {}");
  }

  @Test
  void templateArgumentIsDeduced() {
    Edits.ofCpp(
            new InstantiateTemplates(),
            "template <class T> T twice(T a) { return a + a; } void f(float4 v) { twice(v); }")
        .are("float4 twice(float4 a) { return a + a; } void f(float4 v) { twice(v); }");
  }

  @Test
  void specialisationBecomesTheDefinition() {
    Edits.ofCpp(
            new InstantiateTemplates(),
            """
            template <class T> struct Of;
            template <> struct Of<int> { using type = uint; };
            typename Of<int>::type f();
            """)
        .include("struct Of { using type = uint; }; typename Of::type f();");
  }

  @Test
  void memberAliasIsWrittenOut() {
    Edits.ofCpp(new InlineTypes(), "struct Of { using type = uint; }; typename Of::type f();")
        .are("uint f();");
  }

  @Test
  void classBecomesAStruct() {
    Edits.ofCpp(new OpenClasses(), "class C { public: int a; private: int b; };")
        .are("struct C { int a; int b; };");
  }

  @Test
  void methodTakesItsFieldsAsParameters() {
    Edits.ofCpp(
            new FreeMethods(),
            """
            struct S { int get(int i) const { return p[i]; } int *p; };
            int f(S *s) { return s->get(1); }
            """)
        .are(
            """
            struct S { int *p; };
            int get(int i, int *p) { return p[i]; }
            int f(S *s) { return get(1, s->p); }
            """);
  }

  @Test
  void lambdaReplacesTheStatementThatPassesIt() {
    Edits.ofCpp(
            new HoistLambdas(),
            """
            template <class F> void each(F visit) { visit(0); }
            void f(int *p) { each([&](int i) { p[i]++; }); }
            """)
        .are("void f(int *p, int value) { { p[value]++; } }");
  }

  @Test
  void constructorLosesAParameterWithItsArgument() {
    Edits.ofCpp(
            new DropParameters(),
            "struct S { S(int a, int b) : x(a) {} int x; }; void f() { S s(1, 2); }")
        .are("struct S { S(int a) : x(a) {} int x; }; void f() { S s(1); }");
  }
}
