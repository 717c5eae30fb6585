package reduce.spirv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import reduce.engine.Trials;

/** A kernel gains no parameter that a host cannot pass. */
class KernelFaultsTest {
  @Test
  void aPrivateVariableDoesNotBecomeAParameterOfAKernel() throws Exception {
    String module =
        """
        OpCapability Addresses
        OpCapability Kernel
        OpMemoryModel Physical64 OpenCL
        OpEntryPoint Kernel %k "k"
        %void = OpTypeVoid
        %int = OpTypeInt 32 0
        %pointer = OpTypePointer Function %int
        %type = OpTypeFunction %void
        %k = OpFunction %void None %type
        %entry = OpLabel
        %v = OpVariable %pointer Function
        %w = OpCopyObject %pointer %v
        %a = OpLoad %int %w
        OpReturn
        OpFunctionEnd
        """;
    String result =
        new Trials<>(new SpirV(""), module)
            .search(
                text ->
                    text.contains("OpEntryPoint")
                        && text.contains("OpLoad")
                        && !text.contains("OpUndef")
                        && !text.contains("OpConstantNull"),
                1);

    assertThat(result).contains("OpVariable").doesNotContain("OpFunctionParameter");
  }
}
