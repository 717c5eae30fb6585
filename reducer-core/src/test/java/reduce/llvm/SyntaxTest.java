package reduce.llvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.SyntaxException;
import reduce.engine.Trials;
import reduce.llvm.ir.Verbatim;
import reduce.llvm.parse.ModuleParser;

/** Spellings that compilers seldom or only lately write, and those that none writes yet. */
class SyntaxTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "@g = global [3 x float] [float f0x40490FDB, float +inf, float -inf]",
        "@g = global { half, half, half } { half +qnan, half -nan(0x1F), half +snan(0x1) }",
        "@g = global <2 x double> <double 0x1.8p+3, double -0x1.0p-5>",
        "@g = global <2 x b8> zeroinitializer",
        "declare b32 @f(b8) prefalign(16) denormal_fpenv(preservesign|ieee, float: ieee)",
        "module asm(target_features: \"+a\", target_cpu: \"b\") \"one\" \"two\""
      })
  void theSyntaxOfLlvm23IsRead(String entity) throws SyntaxException {
    String text = "target triple = \"spir\"\n" + entity;

    assertThat(ModuleParser.parse(text).all(Verbatim.class)).isEmpty();
    assertThat(RoundTripTest.reprinted(text)).isEqualToIgnoringWhitespace(text);
  }

  @Test
  void aNewLiteralIsAnOperandLikeAnyOther() throws Exception {
    String text = "define void @f() {\n  %a = fmul float -nan(0x1), f0x40490FDB\n  ret void\n}";

    assertThat(reduced(text, "fmul float -nan(0x1)")).contains("fmul float -nan(0x1), 0.0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@g = global [2 x i32] [i32 u0xFF, i32 s0x1]",
        "target triple = \"spir\" target triple = \"spir64\"",
        "!list = !{!0} !list = !{!1} !0 = !{} !1 = !{i8 1}",
        "declare void @f() #0 attributes #0 = { cold } attributes #0 = { nounwind }",
        "@g = global [2 x i8] c \"ab\"",
        "@g = global [2 x i8] c\"\u00e9\" ; \u00ff",
        "!list = !{!0}\n!0 = !{! \"a\"}",
        "@g = global i8 0\n^0 = module: (path: \"a\",\n  hash: (0, 0, 0, 0, 0))"
      })
  void whatLlvmAsAcceptsMeansTheSameWhenPrinted(String entities) throws SyntaxException {
    String text = "source_filename = \"a\"\n" + entities + "\n";
    Llvm llvm = new Llvm(22);

    assertThat(llvm.canonical(RoundTripTest.reprinted(text)))
        .isEqualTo(llvm.canonical(text.replaceAll("(?s)\\^0.*", "")));
  }

  @Test
  void anUnknownSpellingCostsOneEntityItsEdits() throws Exception {
    String text =
        """
        frobnicate <always>
        @spare = global quad ~1
        @table = global i64 7
        declare i8 @helper(i8)
        define quad @wanted(quad %q) {
          %a = call i8 @helper(i8 1) ; as it was
          store i8 %a, ptr @table
          ret quad %q
        }
        define void @other() {
          ret void
        }
        """;

    assertThat(new Trials<>(new LlvmIr(""), text).search(t -> t.contains("@wanted"), 1))
        .isEqualToIgnoringWhitespace(
            """
            @g = external global i32
            declare i8 @ext(i8)
            define quad @wanted(quad %q) {
              %a = call i8 @ext(i8 1) ; as it was
              store i8 %a, ptr @g
              ret quad %q
            }
            """);
  }

  @Test
  void aTextOfWhichNothingCanBeReadIsNoModule() {
    assertThatThrownBy(() -> ModuleParser.parse("\nint main() {}"))
        .hasMessage("line 2: expected a definition, but found 'int'");
  }

  private static String reduced(String text, String trigger) throws Exception {
    return new Trials<>(new LlvmIr(""), text).search(t -> t.contains(trigger), 1);
  }
}
