package reduce.spirv.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import reduce.origin.Traces;
import reduce.spirv.SpirV;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.Assembler;

class SpirvTracerTest {
  private static final String MODULE =
      """
      ; A comment.
      OpCapability Addresses
      OpCapability Kernel
      OpCapability Linkage
      OpMemoryModel Physical64 OpenCL
      %file = OpString "k.cl"
      OpName %named "weigh(i1;"
      OpDecorate %p FuncParamAttr Zext
      %int = OpTypeInt 32 0
      %fn = OpTypeFunction %int %int

      %named = OpFunction %int None %fn
      %p = OpFunctionParameter %int
      %first = OpLabel
      OpLine %file 40 1
      %count = OpBitCount %int %p
      OpBranch %second
      %second = OpLabel
      %square = OpIMul %int %count %count
      OpReturnValue %square
      OpFunctionEnd

      %nameless = OpFunction %int None %fn
      %q = OpFunctionParameter %int
      %only = OpLabel
      %flipped = OpNot %int %q
      OpReturnValue %flipped
      OpFunctionEnd
      """;

  private static List<String> trace(String trigger, boolean isText) throws Exception {
    SpirvModule original = Assembler.parse(MODULE);
    SpirvModule result = Traces.keeping(trigger, new SpirV(""), original);
    return Traces.shown(
        new SpirvTracer(original, Optional.of(Assembler.layOut(MODULE)).filter(any -> isText))
            .trace(result, ""));
  }

  @Test
  void opLineHoldsToTheEndOfItsBlock() throws Exception {
    assertThat(trace("OpBitCount", true)).containsExactly("FUNCTION weigh k.cl:40");
    assertThat(trace("OpIMul", true)).containsExactly("FUNCTION weigh :19");
  }

  @Test
  void aFunctionWithNoNameGoesByItsId() throws Exception {
    assertThat(trace("OpNot", true)).containsExactly("FUNCTION %nameless :26");
    assertThat(trace("OpNot", false)).containsExactly("FUNCTION %10 :23");
  }

  @Test
  void aDecorationBelongsToTheFunctionOfItsTarget() throws Exception {
    assertThat(trace("FuncParamAttr", true)).containsExactly("FUNCTION weigh :8");
  }

  @Test
  void aFailureThatAnyModuleShowsHasNoOrigin() throws Exception {
    assertThat(trace("OpMemoryModel", true)).isEmpty();
  }

  @Test
  void theSourceLanguageIsNoPlaceBesideCode() throws Exception {
    SpirvModule module = Assembler.parse(MODULE.replace("OpName", "OpSource OpenCL_C 200\nOpName"));
    SpirvModule result = Traces.keeping("(?s)OpSource.*OpNot", new SpirV(""), module);

    assertThat(new SpirvTracer(module, Optional.empty()).trace(result, ""))
        .singleElement()
        .matches(trail -> trail.code().endsWith("OpNot"));
  }
}
