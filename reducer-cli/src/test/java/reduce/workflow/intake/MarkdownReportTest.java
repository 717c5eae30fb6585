package reduce.workflow.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.oracles.UserError;
import reduce.workflow.kinds.Input;

/** The prose of a report is never reduced. */
class MarkdownReportTest extends ScenarioTestBase {
  private static final String PROSE = "The code below takes the compiler down.\n\n";
  private static final String CODE = "void main() { trigger(); }\n";

  @BeforeEach
  void useACompilerThatRejectsProse() throws IOException {
    given.useFakeTool(
        "",
        (flags, text, limit) ->
            text.contains("below")
                ? "a.c:1:1: error: unknown type name"
                : text.contains("trigger") ? "UNREACHABLE executed at A.cpp:1!" : FakeTool.PASSES);
  }

  private static String block(String label, String code) {
    return "```" + label + "\n" + code + "```\n";
  }

  private List<Input> inputsOf(String name, String text) throws IOException {
    given.useInput(name, text);
    try (InputExtractor extractor = InputExtractor.of(given.host(), given.kinds, name)) {
      return extractor.inputs().stream().map(InputEntry::read).toList();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hlsl         | void main() {}                               | a.hlsl
          HLSL title=x | void main() {}                               | a.hlsl
          blur.wgsl    | fn main() {}                                 | a.wgsl
          glsl         | layout(local_size_x = 1) in; void main() {}  | a.comp
          glsl         | void main() { gl_Position = vec4(0); }       | a.vert
          metal        | kernel void k(device int *p) {}              | a.metal
          c++          | template <class T> T f() {}                  | a.cpp
          c            | int main(void) {}                            | a.c
          c            | float4 f(float4 v) { return v; }             | a.cl
          rust         | fn main() {}                                 | a.rs
          ''           | void main() {}                               | a.txt
          """)
  void aBlockGetsASuffixThatSuitsItsLabel(String label, String code, String name)
      throws IOException {
    String log = block("sh", "cc a\n") + block("", "Stack dump:\n");

    assertThat(inputsOf("a.md", PROSE + block(label, code + "\n") + log))
        .extracting(input -> input.name() + ": " + input.text())
        .containsExactly(name + ": " + code + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "a.txt", "a.hlsl", "a.cl"})
  void aReportIsKnownUnderAnyName(String name) throws IOException {
    assertThat(inputsOf(name, PROSE + block("hlsl", CODE)))
        .extracting(Input::text)
        .containsExactly(CODE);
  }

  @Test
  void anIndentedBlockIsTaken() throws IOException {
    assertThat(inputsOf("a.txt", PROSE + CODE.indent(4)))
        .extracting(Input::text)
        .containsExactly(CODE);
  }

  @Test
  void aProgramWithAFenceInAStringIsNoReport() throws IOException {
    String program = "\"\"\"\n" + block("python", "f()\n") + "\"\"\"\n";

    assertThat(inputsOf("a.py", program)).extracting(Input::text).containsExactly(program);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "```sh\ncc a.c\n```\n", "It has `kernel void k() {}` in it.\n"})
  void aReportWithNoCodeIsRefused(String rest) throws IOException {
    given.useInput("a.md", PROSE + rest);

    given.assertUserError(UserError.Reason.BAD_INPUT, "a.md", "no block of code");
  }

  @Test
  void aBlockThatDoesNotFailIsNotTriedAgainWithTheRawReport() throws IOException {
    given.useInput("a.md", (PROSE + block("hlsl", "void main() {}\n")).replace("\n", "\r\n"));

    given.assertUserError(UserError.Reason.DOES_NOT_FAIL, "succeeds on a.hlsl");
  }

  @Test
  void theBlockWithTheBugIsTakenBeforeOneWithAnOrdinaryError() throws Exception {
    given.useInput("a.md", PROSE + block("cpp", "int below;\n") + block("hlsl", CODE));

    assertThat(given.bundle().steps().get(0).text()).contains("trigger");
  }

  @Test
  void aBlockGetsTheSuffixThatTheCommandUses() throws Exception {
    given.useInput("a.md", PROSE + block("glsl", CODE));
    given.command = "./tool blur.vert";

    assertThat(given.result().names().text()).isEqualTo("reduced.vert");
  }
}
