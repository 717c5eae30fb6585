package reduce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.llvm.LlvmIr;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.opencl.edit.Source;
import reduce.shell.CommandLanguage;
import reduce.spirv.SpirV;

/**
 * The small changes that each language offers of a result, under the words that a report quotes.
 */
class VariationsTest {
  private static <D, C> Map<String, String> of(Language<D, C> language, String text)
      throws SyntaxException {
    D document = language.parse(text);
    Map<String, String> variations = new LinkedHashMap<>();
    language.variations().stream()
        .flatMap(pass -> pass.edits(document))
        .sorted(Comparator.comparingDouble(edit -> -edit.risk()))
        .forEach(
            edit ->
                language
                    .apply(document, List.of(edit.change()))
                    .ifPresent(
                        varied ->
                            variations.putIfAbsent(
                                edit.node() + " => " + edit.variant(),
                                language
                                    .printVariation(document, varied)
                                    .replaceAll("\\s+", " "))));
    return variations;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %a = add i33 0, 0                                | i33 => i64                   | add i64 0, 0
          %a = fneg half 0xH0000                           | half => float                | fneg float
          %a = alloca [0 x i32]                            | [0 x i32] => [1 x i32]       | alloca [1 x i32]
          %a = fneg <5 x float> zeroinitializer            | <5 x float> => <4 x float>   | fneg <4 x float>
          %a = fneg <2 x float> zeroinitializer            | <2 x float> => float         | fneg float
          %a = alloca <{ i32 }>                            | <{ i32 }> => { i32 }         | alloca { i32 }
          %a = addrspacecast ptr addrspace(3) null to ptr  | addrspace(3) => addrspace(4) | ptr addrspace(4) null
          %a = add nsw i32 0, 0                            | 'nsw => '                    | add i32 0, 0
          %a = udiv i32 0, 7                               | udiv => mul                  | mul i32 0, 7
          """)
  void irStartsWithWhatIsUnusual(String instruction, String words, String outcome)
      throws Exception {
    Map.Entry<String, String> first =
        of(new LlvmIr(""), "define void @f() {\n  " + instruction + "\n  ret void\n}\n")
            .entrySet()
            .iterator()
            .next();

    assertThat(first.getKey()).isEqualTo(words);
    assertThat(first.getValue()).contains(outcome);
  }

  @Test
  void anIntrinsicGivesWayToOneOfTheSamePrototype() throws Exception {
    String module =
        """
        declare i32 @llvm.uadd.sat.i32(i32, i32)
        define void @f() {
          %a = call i32 @llvm.uadd.sat.i32(i32 0, i32 0)
          ret void
        }
        """;

    assertThat(of(new LlvmIr(""), module).get("@llvm.uadd.sat.i32 => @llvm.umax.i32"))
        .contains("declare i32 @llvm.umax.i32", "call i32 @llvm.umax.i32");
  }

  @Test
  void aBlockMovesBehindItsDominator() throws Exception {
    String module = "define void @f() {\n  br label %b\na:\n  ret void\nb:\n  br label %a\n}\n";

    assertThat(of(new LlvmIr(""), module).get(" => the blocks in dominance order"))
        .containsSubsequence("b:", "a:");
  }

  @Test
  void noBlockMovesIfThatWouldRenumberValues() throws Exception {
    assertThat(
            of(
                new LlvmIr(""),
                "define void @f() {\n  br label %2\n1:\n  ret void\n2:\n  br label %1\n}\n"))
        .isEmpty();
  }

  @Test
  void anotherOpcodeKeepsTheFlags() throws Exception {
    String module = "define void @f() {\n  %a = add nsw i32 0, 0\n  ret void\n}\n";

    assertThat(of(new LlvmIr(""), module).get("add => mul")).contains("mul nsw");
  }

  @Test
  void irLosesAnAttributeButNoCodeOrMetadata() throws Exception {
    String module =
        """
        target triple = "spir64"
        @g = global ptr @g
        declare void @ext()
        define void @f() #0 {
          call void @ext()
          ret void
        }
        attributes #0 = { convergent }
        !named = !{!0}
        !0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, scope: !1)
        !1 = !DIFile(filename: "a", directory: "")
        """;

    Map<String, String> variations = of(new LlvmIr(""), module);

    assertThat(variations).containsOnlyKeys("convergent => ");
    assertThat(variations.get("convergent => ")).doesNotContain("#0");
  }

  @Test
  void sourceLosesAQualifierButNoStatementOrLineBreak() throws Exception {
    OpenClC language = new OpenClC("", Includes.NONE);
    String text = "void f() {\n  volatile event_t a;\n  f();\n}\n";
    Source source = language.parse(text);

    assertThat(language.variations().stream().flatMap(pass -> pass.edits(source)))
        .extracting(edit -> language.apply(source, List.of(edit.change())).orElseThrow().toString())
        .containsExactly(text.replace("volatile ", ""));
  }

  @Test
  void spirvLosesADecorationButNoInstructionAndKeepsItsNames() throws Exception {
    String module =
        """
        OpCapability Kernel
        OpCapability Linkage
        OpMemoryModel Logical OpenCL
        OpDecorate %1 FuncParamAttr Zext
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %fn_void = OpTypeFunction %void %uint
        %f = OpFunction %void None %fn_void
        %1 = OpFunctionParameter %uint
        %6 = OpLabel
        %7 = OpNot %uint %1
        OpReturn
        OpFunctionEnd
        """;
    String line = module.replaceAll("\\s+", " ");

    Map<String, String> variations = of(new SpirV(""), module);

    assertThat(variations).containsOnlyKeys("FuncParamAttr Zext => ", "OpNot => OpCopyObject");
    assertThat(variations.get("FuncParamAttr Zext => "))
        .endsWith(line.replace("OpDecorate %1 FuncParamAttr Zext ", ""));
    assertThat(variations.get("OpNot => OpCopyObject"))
        .endsWith(line.replace("OpNot", "OpCopyObject"));
  }

  @Test
  void sourceChangesAWordWhereverItStands() throws Exception {
    Map<String, String> variations =
        of(
            new OpenClC("", Includes.NONE),
            "void f(local volatile long *a, long b, float4 c) { *a = b / 3; }");

    assertThat(variations.get("long => int")).contains("int *a, int b");
    assertThat(variations.get("local => global")).contains("global volatile");
    assertThat(variations.get("volatile => ")).contains("local long");
    assertThat(variations.get("float4 => float")).contains("float c");
    assertThat(variations.get("/ => *")).contains("b * 3");
  }

  @Test
  void spirvChangesItsVersionAndItsOpcodes() throws Exception {
    Map<String, String> variations =
        of(
            new SpirV(""),
            """
            ; Version: 1.0
            OpCapability Kernel
            OpCapability Addresses
            OpCapability Linkage
            OpMemoryModel Physical64 OpenCL
            %1 = OpTypeInt 32 0
            %2 = OpConstantNull %1
            """);

    assertThat(variations.get("Version: 1.0 => Version: 1.4")).contains("Version: 1.4");
    assertThat(variations.get("OpConstantNull => OpUndef")).contains("OpUndef %uint");
  }

  @Test
  void aCommandLosesAFlagOrAnElementAndShowsNoVariablesValue() throws Exception {
    assertThat(of(new CommandLanguage(), "KEY=secret t -DN=1 --ext=+a,+b @@ -o out"))
        .containsOnly(
            Map.entry("KEY => ", "t -DN=1 --ext=+a,+b @@ -o out"),
            Map.entry("--ext=+a => ", "KEY=secret t -DN=1 --ext=+b @@ -o out"),
            Map.entry("--ext=+b => ", "KEY=secret t -DN=1 --ext=+a @@ -o out"),
            Map.entry("--ext=+a,+b => ", "KEY=secret t -DN=1 @@ -o out"));
  }
}
