package reduce.workflow.intake;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExcerptsTest {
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
    assertThat(Excerpts.in(text, ".txt")).containsExactly(new Excerpt(1, text, ".ll"));
  }

  @Test
  void aMisspeltLineStaysForTheParserToPointAt() {
    String text = MODULE + "defne void @h() {\n  ret void\n}\n";
    assertThat(Excerpts.in(text, ".ll")).containsExactly(new Excerpt(1, text, ".ll"));
  }

  @Test
  void aMessageThatQuotesTheModuleIsNoPartOfIt() {
    String log =
        "compiling\n" + MODULE + "invalid node\n!0 = !{!\"a ; ( string\"}\n  %a = add i8 1, 2\n";
    assertThat(Excerpts.in(log, ".log")).containsExactly(new Excerpt(2, MODULE, ".ll"));
  }

  @Test
  void otherOutputBetweenEntitiesIsDropped() {
    String log = "compiling\n" + MODULE.replace("!0 =", "[12/40] Linking\n!0 =");
    assertThat(Excerpts.in(log, ".log")).containsExactly(new Excerpt(2, MODULE, ".ll"));
  }

  @Test
  void linesOfAnotherBuildJobAreDropped() {
    String log = MODULE.replaceAll("(?m)^", "7>").replace("7>entry", "3>  warning C4996\n7>entry");
    assertThat(Excerpts.in(log, ".log"))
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
    assertThat(Excerpts.in(log, ".log")).extracting(Excerpt::line).containsExactly(2, 12);
  }

  @Test
  void aFenceIsReadByItsContentAndNotItsLabel() {
    String report =
        "It fails:\n```llvm\n" + KERNEL + "```\n<details>\n```c\n" + MODULE + "```\n</details>\n";
    assertThat(Excerpts.in(report, ".md"))
        .containsExactly(new Excerpt(3, KERNEL, ".cl"), new Excerpt(9, MODULE, ".ll"));
  }

  @Test
  void aCommandAndADiagnosticThatQuotesSourceAreNoInputs() {
    String report = "```sh\nclspv k.cl\n```\n```\nk.cl:1:13: error: no\nkernel void k() {\n```\n";
    assertThat(Excerpts.in(report, ".md")).isEmpty();
  }

  @Test
  void anIndentedKernelInProseIsFound() {
    assertThat(Excerpts.in("This fails:\n\n" + KERNEL.indent(4) + "\nThanks.\n", ".md"))
        .containsExactly(new Excerpt(3, KERNEL, ".cl"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"define ", "global ", "> ", "- ", "\n"})
  void endlessRepetitionIsNoCode(String piece) {
    assertThat(Excerpts.in("```\n```\n" + piece.repeat(30_000) + "{", ".txt")).isEmpty();
  }

  @Test
  void aProgramsCommentsAreNotSearched() {
    String program = "/*\n```\n" + MODULE + "```\n*/\n" + KERNEL;
    assertThat(Excerpts.in(program, ".cl")).containsExactly(new Excerpt(1, program, ".cl"));
  }
}
