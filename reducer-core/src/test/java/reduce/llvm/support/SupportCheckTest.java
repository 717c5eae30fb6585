package reduce.llvm.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.SyntaxException;
import reduce.engine.Trials;
import reduce.llvm.LlvmIr;

/** A result is never a module that a compiler need not accept, unless the input was one. */
class SupportCheckTest {
  private static final String COUNTS_BITS =
      """
      define spir_kernel void @count(ptr addrspace(1) %p, i32 %n) {
        %c = call i32 @llvm.ctpop.i32(i32 %n)
        store i32 %c, ptr addrspace(1) %p
        ret void
      }
      declare i32 @llvm.ctpop.i32(i32)
      """;

  private static final String SHUFFLES =
      """
      %"class.sycl::_V1::half" = type { i16 }
      define void @f(ptr %p) {
        call void @_Z15__spirv_ShuffleI4mineE(ptr sret(%"class.sycl::_V1::half") %p)
        ret void
      }
      declare void @_Z15__spirv_ShuffleI4mineE(ptr sret(%"class.sycl::_V1::half"))
      """;

  private static final String SHADER =
      """
      target triple = "dxil-pc-shadermodel6.0-compute"
      define void @main() #0 {
        %a = call i32 @llvm.dx.thread.id(i32 0)
        ret void
      }
      declare i32 @llvm.dx.thread.id(i32)
      attributes #0 = { noinline "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
      """;

  private static final String CATCHES =
      """
      declare void @attempt()
      declare void @recover(i32)
      declare i32 @__CxxFrameHandler3(...)
      define void @f() personality ptr @__CxxFrameHandler3 {
      start:
        invoke void @attempt() to label %end unwind label %choose
      choose:
        %c = catchswitch within none [label %handler] unwind to caller
      handler:
        %h = catchpad within %c [ptr null, i32 64, ptr null]
        call void @recover(i32 4099) [ "funclet"(token %h) ]
        catchret from %h to label %after
      after:
        br label %end
      end:
        ret void
      }
      """;

  @Test
  void localMemoryGetsNoInitialValue() throws Exception {
    String module = "@tile = addrspace(3) global [4 x i32] undef\n";

    assertThat(
            reduced(
                module, false, text -> text.contains("addrspace(3)") && !text.contains("external")))
        .containsPattern("undef|poison");
  }

  @Test
  void anIntrinsicBecomesAnOrdinaryDeclarationOnlyForAToolThatCanLink() throws Exception {
    assertThat(reduced(COUNTS_BITS, true, text -> text.contains("call"))).contains("@ext()");
    assertThat(reduced(COUNTS_BITS, false, text -> text.contains("call")))
        .contains("@llvm.ctpop.i32(");
  }

  @ParameterizedTest
  @CsvSource({
    "spirv32-unknown-vulkan, false",
    "spirv64-unknown-vulkan, false",
    "spirv1.6-unknown-vulkan1.3-compute, false",
    "spirv-unknown-unknown, false",
    "dxil-pc-shadermodel6.0-compute, false",
    "amdgcn--amdpal, false",
    "spirv64-unknown-unknown, true",
    "spir-unknown-unknown, true"
  })
  void theTripleSaysWhetherATargetCanLink(String triple, boolean canLink) throws Exception {
    String module = "target triple = \"" + triple + "\"\n" + COUNTS_BITS;
    assertThat(allows(module, "llvm.ctpop.i32", "ext")).isEqualTo(canLink);
  }

  @Test
  void aBuiltinOfSpirvKeepsItsOwnNameForATargetThatCannotLink() throws Exception {
    String module = "target triple = \"spirv64-unknown-vulkan\"\n" + SHUFFLES;
    assertThat(allows(module, "__spirv_Shuffle", "aaaaaaaaaaaaaaa")).isFalse();
    assertThat(allows(module, "4mine", "1a")).isTrue();
  }

  @Test
  void whatIsUsedKeepsItsDefinitionForAToolThatCannotLink() throws Exception {
    String module =
        """
        @table = addrspace(2) constant i32 7
        declare void @undefinedAlready()
        define i32 @helper() {
          %a = load i32, ptr addrspace(2) @table
          ret i32 %a
        }
        define spir_kernel void @k() {
          %a = call i32 @helper()
          call void @undefinedAlready()
          ret void
        }
        """;
    assertThat(reduced(module, false, text -> text.contains("call i32"))).doesNotContain("declare");
    assertThat(reduced(module, false, text -> text.contains("constant") && text.contains("load")))
        .doesNotContain("external");
  }

  @Test
  void aBuiltinKeepsTheStructureThatToolsKnowByName() throws Exception {
    assertThat(reduced(SHUFFLES, true, text -> text.contains("call void @_Z15")))
        .contains("%\"class.sycl::_V1::half\" = type { i16 }")
        .contains("(ptr sret(%\"class.sycl::_V1::half\") %a)")
        .contains("(ptr sret(%\"class.sycl::_V1::half\"))");
  }

  @Test
  void onlyTheUsersNamesInABuiltinsSignatureMayBeReplaced() throws Exception {
    assertThat(allows(SHUFFLES, "4mine", "1a")).isTrue();
    assertThat(allows(SHUFFLES, "half", "a")).isFalse();
    assertThat(allows(SHUFFLES.replace("sycl", "acme"), "acme", "a")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "spir_kernel, ptr addrspace(3), true",
    "spir_kernel, ptr byval(i32), true",
    "spir_kernel, <3 x float>, true",
    "spir_kernel, ptr, false",
    "spir_kernel, ptr addrspace(4), false",
    "spir_kernel, i1, false",
    "spir_kernel, <4 x i1>, false",
    "spir_kernel, { i32 }, false",
    "spir_kernel, target(\"spirv.Event\"), false",
    "ptx_kernel, ptr, true",
    "ptx_kernel, ptr addrspace(5), false",
    "amdgpu_kernel, ptr addrspace(5), false",
    "amdgpu_cs, ptr addrspace(5), false",
    "spir_func, ptr, true"
  })
  void aKernelGainsOnlyParametersThatAHostCanPass(String convention, String type, boolean allowed)
      throws Exception {
    String module = "define " + convention + " void @k(i32 %a) { ret void }";
    assertThat(allows(module, "i32 %a", type + " %a")).isEqualTo(allowed);
  }

  @Test
  void aKernelMayKeepAParameterThatNoHostCanPass() throws Exception {
    assertThat(allows("define spir_kernel void @k(ptr %a, i32 %b) { ret void }", ", i32 %b", ""))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "define amdgpu_cs void @k(i32 %n) { BODY }",
        "define void @k(i32 %n) \"hlsl.shader\"=\"pixel\" { BODY }",
        "define void @k(i32 %n) { BODY }\n!nvvm.annotations = !{!0}\n!0 = !{ptr @k, !\"kernel\", i32 1}"
      })
  void aKernelOfAnyTargetReturnsNothing(String kernel) throws Exception {
    String body = "%a = mul i32 %n, 4099\n store volatile i32 %a, ptr @g\n ret void";
    Predicate<String> survivesOptimisation =
        text ->
            text.matches("(?s).*(amdgpu_cs|hlsl|@\\w+, !\"kernel\").*")
                && text.matches("(?s).*4099.*(store|ret) (volatile )?i32 %.*");
    String module = "@g = global i32 0\n" + kernel.replace("BODY", body);
    assertThat(reduced(module, true, survivesOptimisation)).contains("ret void");
  }

  @Test
  void aKernelIsNotCalledAndHasMetadataForEachParameter() throws Exception {
    String module =
        """
        define spir_kernel void @k(i32 %a) !kernel_arg_type !0 { ret void }
        define void @f() {
          call void @f()
          ret void
        }
        !0 = !{!"int"}
        """;
    assertThat(allows(module, "call void @f()", "call spir_kernel void @k(i32 0)")).isFalse();
    assertThat(allows(module, "!\"int\"", "")).isFalse();
  }

  @Test
  void aShaderKeepsItsStageAndItsNumberOfThreads() throws Exception {
    assertThat(reduced(SHADER, true, text -> text.contains("call i32 @llvm.dx")))
        .contains("shadermodel6.0-compute", "\"hlsl.numthreads\"=", "\"hlsl.shader\"=")
        .doesNotContain("noinline");
  }

  @ParameterizedTest
  @CsvSource({
    "catchret from %h to label %after, br label %end",
    "catchret from %h to label %after, ret void",
    "[ \"funclet\"(token %h) ], ''",
    "br label %end, br label %handler"
  })
  void controlFlowRespectsTheBoundsOfAFunclet(String from, String to) throws Exception {
    assertThat(allows(CATCHES, from, to)).isFalse();
  }

  @Test
  void aHandlerThatTheFailureNeedsKeepsItsCatchret() throws Exception {
    assertThat(reduced(CATCHES, true, text -> text.contains("catchpad")))
        .contains("catchret")
        .doesNotContain("br label");
  }

  @Test
  void aCallComesOutOfAHandlerThatTheFailureDoesNotNeed() throws Exception {
    assertThat(reduced(CATCHES, true, text -> text.contains("4099")))
        .doesNotContain("catch", "funclet", "personality");
  }

  private static boolean allows(String module, String from, String to) throws SyntaxException {
    LlvmIr language = new LlvmIr("");
    assertThat(module).contains(from);
    return language.staysSupported(
        language.parse(module), language.parse(module.replace(from, to)));
  }

  private static String reduced(String module, boolean canLink, Predicate<String> fails)
      throws Exception {
    return new Trials<>(new LlvmIr("", canLink), module).search(fails, 1);
  }
}
