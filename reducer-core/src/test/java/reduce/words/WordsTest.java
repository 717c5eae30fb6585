package reduce.words;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.shell.Command;

class WordsTest {
  private static String replaced(String text, List<Word> words, Grain grain) {
    List<Word> pieces = words.stream().flatMap(grain::split).toList();
    return Replacements.of(pieces, Stream.of(text)).in(text, pieces.stream());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @margin = constant [8 x i8] c"se\\E4cret\\00" | @a = constant [8 x i8] c"aaaaaaa\\00"
          @g = global i8 0, section "kernel" ; ours     | '@g = global i8 0, section "a" '
          call void @_Z3barP6Margin(ptr %image)         | call void @a(ptr %b)
          @llvm.ssa.copy.p0s_struct.Margins             | @llvm.ssa.copy.p0s_aaaaaaaaaaaaaa
          !0 = !DIFile(filename: "k.cl", source: "max") | !0 = !DIFile(filename: "k.cl", source: "a")
          """)
  void theNamesAndStringsOfIrAreReplaced(String before, String after) {
    assertThat(replaced(before, IrWords.in(before), Grain.WHOLE)).isEqualTo(after);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "target datalayout = \"e-p:64:64-v1024:1024-ni:secret\"",
        "target triple = \"spir64-unknown-unknown\"",
        "%a = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i()",
        "call void @llvm.experimental.constrained.fptoui.i32.f32(), !dbg !4, !kernel_arg_addr_space !1",
        "declare void @llvm.spv.resource.handlefrombinding.tspirv.SignedImage_i32_5_2t()",
        "@__spirv_BuiltInGlobalInvocationId = external global %opencl.image2d_ro_t"
      })
  void theNamesOfTheStandardsAreNotTheUsers(String text) {
    assertThat(IrWords.in(text)).noneMatch(Word::isUsers);
  }

  @Test
  void aMangledNameKeepsItsLengths() {
    String text = "@_ZN4acme6marginEDv4_fPU3AS15Price";
    assertThat(replaced(text, IrWords.in(text), Grain.RUNS))
        .isEqualTo("@_ZN4aaaa6aaaaaaEDv4_fPU3AS15aaaaa");
  }

  @Test
  void aSourceOwnsWhatItDeclaresWhateverThatIsCalled() {
    String text =
        "kernel void image(global int4 *size) { done: size->xy = get_global_id(0); goto done; }";
    assertThat(replaced(text, SourceWords.inOpenCl(text), Grain.WHOLE))
        .isEqualTo("kernel void a(global int4 *b) { c: b->xy = get_global_id(0); goto c; }");
  }

  @Test
  void aCommandKeepsTheNamesOfItsFlagsAndTheSuffixesOfItsFiles() {
    Command command =
        Command.parse(
            "KEY=Xk3Fj9 tool -DSIZE=1234567 --ext=+SPV_KHR_linkonce_odr --entry=margin @@ -o image.spv");
    CommandWords words = new CommandWords(word -> false, false);
    Replacements all = Replacements.of(words.in(command), Stream.empty());

    assertThat(words.rewrite(command, (text, found) -> all.in(text, found.stream())))
        .hasToString("KEY=a tool -Db=c --ext=+SPV_KHR_linkonce_odr --entry=d @@ -o e.spv");
  }
}
