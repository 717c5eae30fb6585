package reduce.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import reduce.engine.EntryPoint;
import reduce.engine.Language;
import reduce.engine.Oracle;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.llvm.LlvmIr;
import reduce.llvm.model.IrModule;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.opencl.edit.Source;

class TriggerRemovalTest {
  private static final Verdict OTHER =
      new Verdict.OtherFailure(new Signature("tool", "error", "x"));

  /** The texts of the versions, for a tool that fails while a word is there. */
  private static <D, C> List<String> without(String word, Language<D, C> language, String text)
      throws Exception {
    Oracle oracle = candidate -> candidate.contains(word) ? new Verdict.SameFailure() : OTHER;
    return TriggerRemoval.versionsOf(language, language.parse(text), oracle).stream()
        .map(version -> language.print(version.document()))
        .toList();
  }

  @Test
  void everyInstanceOfATriggerGoesAndNoOtherInstruction() throws Exception {
    List<String> versions =
        without(
            "freeze",
            new LlvmIr(""),
            """
            define i32 @f(i32 %a, i32 %b) {
              %c = mul i32 %a, %b
              %d = freeze i32 %c
              %e = xor i32 %d, %b
              %f = freeze i32 %e
              %g = sub i32 %f, %a
              ret i32 %g
            }
            """);

    assertThat(versions).hasSize(3).allMatch(text -> text.matches("(?s).*mul.*xor.*sub.*"));
    assertThat(versions)
        .anyMatch(text -> text.contains("xor i32 %c") && text.contains("sub i32 %e"));
  }

  @Test
  void anOperationGoesWithoutTheRestOfItsStatement() throws Exception {
    List<String> versions =
        without(
            "rotate",
            new OpenClC("", Includes.NONE),
            "kernel void k(global int *p, int a) { p[0] = 1; p[1] = rotate(a, a) + clz(a); }");

    assertThat(versions).allMatch(text -> text.contains("p[0] = 1"));
    assertThat(versions).filteredOn(text -> text.contains("clz(a)")).hasSize(2);
  }

  @Test
  void noObjectThatIsWrittenBecomesAParameter() throws Exception {
    assertThat(
            without(
                "p[a]",
                new OpenClC("", Includes.NONE),
                "kernel void k(global int *p, int a) { p[a] = a; }"))
        .singleElement()
        .asString()
        .doesNotContain("=");
  }

  @Test
  void aSwitchLosesItsNarrowTypeAndKeepsItsEdges() throws Exception {
    assertThat(
            without(
                "i2",
                new LlvmIr(""),
                """
                define void @f(i32 %a) {
                  %b = trunc i32 %a to i2
                  switch i2 %b, label %x [ i2 1, label %y ]
                x:
                  ret void
                y:
                  ret void
                }
                """))
        .first()
        .asString()
        .contains("switch i32 0, label %x", "i32 1, label %y");
  }

  @Test
  void aFailureThatNoCodeCausesHasNoVersion() throws Exception {
    assertThat(
            without(
                "define", new LlvmIr(""), "define void @f() {\n  fence acquire\n  ret void\n}\n"))
        .isEmpty();
  }

  @Test
  void aKernelAloneKeepsItsCalleesAndLosesTheAnnotationsOfOthers() throws Exception {
    LlvmIr language = new LlvmIr("");
    IrModule module =
        language.parse(
            """
            define void @a() {
              call void @helper()
              ret void
            }
            define void @b() {
              ret void
            }
            define void @helper() {
              ret void
            }
            !opencl.kernels = !{!0, !1}
            !0 = !{ptr @a}
            !1 = !{ptr @b}
            """);

    assertThat(language.entryPoints(module))
        .containsExactly(new EntryPoint("a", true), new EntryPoint("b", true));
    assertThat(language.keeping(module, Set.of("a")).orElseThrow().print())
        .contains("@helper() {", "!opencl.kernels = !{!0}")
        .doesNotContain("@b", "null");
  }

  @Test
  void kernelsAreNotToldApartWhereAConditionalChoosesThem() {
    OpenClC language = new OpenClC("", Includes.NONE);
    String kernels = "kernel void a() {}\nkernel void b() {}\n";

    assertThat(language.entryPoints(language.parse(kernels))).hasSize(2);
    assertThat(language.entryPoints(language.parse("#ifdef X\n" + kernels + "#endif\n"))).isEmpty();
  }

  @Test
  void kernelsAreToldApartWhereConditionalsChooseOnlyMacrosOrStatements() {
    OpenClC language = new OpenClC("", Includes.NONE);
    Source source =
        language.parse(
            """
            int twice(int x) { return 2 * x; }
            #ifdef X
            #define SCALE twice
            #else
            #define SCALE
            #endif
            kernel void a(global int *p) { *p = SCALE(*p); }
            kernel void b(global int *p) {
            #ifdef X
              *p = 1;
            #endif
            }
            """);

    assertThat(language.entryPoints(source))
        .containsExactly(new EntryPoint("a", true), new EntryPoint("b", true));
    assertThat(language.keeping(source, Set.of("a")).orElseThrow().toString())
        .contains("int twice(", "#else", "void a(")
        .doesNotContain("void b(");
  }
}
