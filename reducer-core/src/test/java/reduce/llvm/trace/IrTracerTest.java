package reduce.llvm.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import reduce.llvm.LlvmIr;
import reduce.llvm.model.IrModule;
import reduce.origin.Traces;

class IrTracerTest {
  private static final String PLAIN =
      """
      ; A comment, which the model drops.
      target triple = "spir64"
      %struct.Tail = type { i32, [0 x float] }
      @"ring\\20buffer" = global ptr @"ring\\20buffer"
      declare void @llvm.odd(i32)

      define i32 @helper(i32 %x) {
        %1 = mul i32 %x, 3
        ; Another.
        %2 = freeze i32 %1
        ret i32 %2
      }

      define spir_kernel void @entry(ptr %p, i32 %x) {
        %y = call i32 @helper(i32 %x)
        call void @llvm.odd(i32 %y)
        store i32 %y, ptr %p
        ret void
      }

      define void @take(%struct.Tail %tail) {
        ret void
      }
      """;

  private static final String WITH_DEBUG_INFO =
      """
      define i32 @outer(i32 %x) !dbg !3 {
        %y = freeze i32 %x, !dbg !6
        %z = urem i32 %y, %x, !dbg !8
        ret i32 %z
      }
      !llvm.dbg.cu = !{!0}
      !0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, retainedTypes: !9)
      !1 = !DIFile(filename: "k.cl", directory: ".")
      !2 = !DIFile(filename: "h.h", directory: ".")
      !3 = distinct !DISubprogram(name: "outer", file: !1, line: 20, unit: !0)
      !4 = distinct !DISubprogram(name: "inner", file: !2, line: 3, unit: !0)
      !5 = distinct !DILexicalBlock(scope: !4, file: !2, line: 4)
      !6 = !DILocation(line: 5, scope: !5, inlinedAt: !7)
      !7 = !DILocation(line: 22, scope: !3)
      !8 = !DILocation(line: 0, scope: !3)
      !9 = !{!11}
      !10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null)
      !11 = !DIDerivedType(tag: DW_TAG_typedef, name: "handle", file: !2, line: 2, baseType: !10)
      """;

  private static List<String> trace(String text, String trigger, String failure) throws Exception {
    LlvmIr language = new LlvmIr(failure);
    IrModule original = language.parse(text);
    IrModule result = Traces.keeping(trigger, language, original);
    return Traces.shown(IrTracer.trace(text, original, result, failure));
  }

  @Test
  void anInstructionKeepsItsLineThroughInliningAndRenaming() throws Exception {
    assertThat(trace(PLAIN, "spir_kernel[^}]*freeze|(?s)freeze.*spir_kernel.*call i32", ""))
        .containsExactly("FUNCTION helper :10");
  }

  @Test
  void whatTheFailureNamesOutweighsTheRest() throws Exception {
    assertThat(trace(PLAIN, "(?s)freeze.*store", "cannot select: G_STORE"))
        .containsExactly("FUNCTION entry :17");
  }

  @Test
  void aDeclarationLeadsToItsCall() throws Exception {
    assertThat(trace(PLAIN, "declare void @llvm.odd", "")).containsExactly("FUNCTION entry :16");
  }

  @Test
  void aVariableHasItsOldName() throws Exception {
    assertThat(trace(PLAIN, "global ptr @", "")).containsExactly("VARIABLE ring buffer :4");
  }

  @Test
  void aNamedTypeLeadsToItsStructure() throws Exception {
    assertThat(trace(PLAIN, "(?s)(?=.*\\[0 x)(?=.*define void @\\w+\\([{%])", "bad [0 x float]"))
        .first()
        .isEqualTo("TYPE struct.Tail :3");
  }

  @Test
  void aFailureThatAnyFunctionShowsHasNoOrigin() throws Exception {
    assertThat(trace(PLAIN, "define ", "")).isEmpty();
  }

  @Test
  void droppedDebugInfoGivesTheLineAndTheCallers() throws Exception {
    assertThat(trace(WITH_DEBUG_INFO, "freeze", ""))
        .containsExactly("FUNCTION inner h.h:5, CALLER outer k.cl:22");
  }

  @Test
  void lineZeroIsNoLine() throws Exception {
    assertThat(trace(WITH_DEBUG_INFO, "urem", ""))
        .containsExactly("FUNCTION outer :3, HEAD outer k.cl:20");
  }

  @Test
  void aDebugTypeWithNoLineTakesThatOfItsUser() throws Exception {
    assertThat(trace(WITH_DEBUG_INFO, "DW_TAG_pointer_type", ""))
        .containsExactly("DEBUG_INFO handle h.h:2");
  }

  @Test
  void versionMetadataIsAPlaceOnlyIfNothingElseIsLeft() throws Exception {
    String module = "define void @f(half %a) {\n  ret void\n}\n!opencl.ocl.version = !{}\n";

    assertThat(trace(module, "(?s)half.*ocl.version", "")).containsExactly("FUNCTION f :1");
    assertThat(trace(module, "ocl.version", "")).containsExactly("METADATA !opencl.ocl.version :4");
  }

  @Test
  void aDeclarationWithManyCallersLeadsToNoneOfThem() throws Exception {
    StringBuilder module = new StringBuilder("declare void @llvm.odd()\n");
    for (String name : List.of("a", "b", "c", "d")) {
      module.append("define void @" + name + "() {\n  call void @llvm.odd()\n  ret void\n}\n");
    }

    assertThat(trace(module.toString(), "declare void @llvm.odd", ""))
        .containsExactly("FUNCTION llvm.odd :1");
  }
}
