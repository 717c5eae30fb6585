package reduce.workflow.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.workflow.Workflow;
import reduce.workflow.kinds.ir.IrKind;
import reduce.workflow.kinds.opencl.CFamilyKind;
import reduce.workflow.kinds.opencl.OpenClKind;

class InputKindsTest {

  private static final String MODULE =
      """
      target triple = "spir64"
      @g = global [2 x i8] [
        i8 1, i8 2]

      define void @f() {
      entry:
        ret void
      }
      !0 = !{!"a ; ( string"}
      """;
  private static final String KERNEL = "kernel void k(global int *p) {\n  *p = 1;\n}\n";

  @Test
  void aModuleOnItsOwnIsLeftAsItIs() {
    String text = "; RUN: opt %s\n" + MODULE + "; CHECK: define\n";
    assertThat(Workflow.KINDS.codeIn(text, ".txt"))
        .containsExactly(new Excerpt(new IrKind(), 1, text, ".ll"));
  }

  @Test
  void aMisspeltLineStaysForTheParserToPointAt() {
    String text = MODULE + "defne void @h() {\n  ret void\n}\n";
    assertThat(Workflow.KINDS.codeIn(text, ".ll"))
        .containsExactly(new Excerpt(new IrKind(), 1, text, ".ll"));
  }

  @Test
  void aMessageThatQuotesTheModuleIsNoPartOfIt() {
    String log =
        "compiling\n" + MODULE + "invalid node\n!0 = !{!\"a ; ( string\"}\n  %a = add i8 1, 2\n";
    assertThat(Workflow.KINDS.codeIn(log, ".log"))
        .containsExactly(new Excerpt(new IrKind(), 2, MODULE, ".ll"));
  }

  @Test
  void otherOutputBetweenEntitiesIsDropped() {
    String log = "compiling\n" + MODULE.replace("!0 =", "[12/40] Linking\n!0 =");
    assertThat(Workflow.KINDS.codeIn(log, ".log"))
        .containsExactly(new Excerpt(new IrKind(), 2, MODULE, ".ll"));
  }

  @Test
  void linesOfAnotherBuildJobAreDropped() {
    String log = MODULE.replaceAll("(?m)^", "7>").replace("7>entry", "3>  warning C4996\n7>entry");
    assertThat(Workflow.KINDS.codeIn(log, ".log"))
        .singleElement()
        .extracting(Excerpt::text)
        .asString()
        .isEqualToIgnoringNewLines(MODULE);
  }

  @Test
  void eachDumpOfAPassIsAModule() {
    String log =
        "*** IR Dump Before A ***\n"
            + MODULE
            + "; *** IR Dump After A ***\n"
            + MODULE.replace("@f", "@h");
    assertThat(Workflow.KINDS.codeIn(log, ".log")).extracting(Excerpt::line).containsExactly(2, 12);
  }

  @Test
  void aFenceIsReadByItsContentAndNotItsLabel() {
    String report =
        "It fails:\n```llvm\n" + KERNEL + "```\n<details>\n```c\n" + MODULE + "```\n</details>\n";
    assertThat(Workflow.KINDS.codeIn(report, ".md"))
        .containsExactly(
            new Excerpt(new OpenClKind(), 3, KERNEL, ".cl"),
            new Excerpt(new IrKind(), 9, MODULE, ".ll"));
  }

  @Test
  void aCommandAndADiagnosticThatQuotesSourceAreNoInputs() {
    String report = "```sh\nclspv k.cl\n```\n```\nk.cl:1:13: error: no\nkernel void k() {\n```\n";
    assertThat(Workflow.KINDS.codeIn(report, ".md")).isEmpty();
  }

  @Test
  void anIndentedKernelInProseIsFound() {
    assertThat(Workflow.KINDS.codeIn("This fails:\n\n" + KERNEL.indent(4) + "\nThanks.\n", ".md"))
        .containsExactly(new Excerpt(new OpenClKind(), 3, KERNEL, ".cl"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"define ", "global ", "> ", "- ", "\n"})
  void endlessRepetitionIsNoCode(String piece) {
    assertThat(Workflow.KINDS.codeIn("```\n```\n" + piece.repeat(30_000) + "{", ".txt")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {".cpp", ".c", ".hip"})
  void irInAProgramsStringDoesNotMakeItIr(String suffix) {
    String program = "const char *ir = R\"(\n" + MODULE + ")\";\n";
    assertThat(Workflow.KINDS.of("a" + suffix, program.getBytes(UTF_8)))
        .isInstanceOf(CFamilyKind.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const char *code = \"kernel void k() {}\";",
        "// Runs kernel void k.\nint a;",
        "int f(Item item) { return item.get_global_id(0); }"
      })
  void aHostProgramIsNotTakenForAKernel(String program) {
    assertThat(Workflow.KINDS.of("a.cpp", program.getBytes(UTF_8))).isEqualTo(CFamilyKind.CPP);
  }

  @Test
  void aLabelledBlockHasTheKindOfItsLabel() {
    assertThat(Workflow.KINDS.codeIn("It fails.\n\n```hlsl\nvoid main() {}\n```\n", ".md"))
        .extracting(Excerpt::kind)
        .containsExactly(CFamilyKind.HLSL);
  }

  @Test
  void aProgramsCommentsAreNotSearched() {
    String program = "/*\n```\n" + MODULE + "```\n*/\n" + KERNEL;
    assertThat(Workflow.KINDS.codeIn(program, ".cl"))
        .containsExactly(new Excerpt(new OpenClKind(), 1, program, ".cl"));
  }

  @Test
  void aTripleAboveTheModulesOpeningCommentIsPartOfIt() {
    String text = "target triple = \"spir64\"\n; ModuleID = 'a'\n@g = global i32 0\n";

    assertThat(Workflow.KINDS.codeIn(text, ".ll")).extracting(Excerpt::text).containsExactly(text);
  }
}
