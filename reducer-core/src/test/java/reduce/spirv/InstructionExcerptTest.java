package reduce.spirv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.SyntaxException;

/** What is shown of a module that the real spirv-val rejects. */
class InstructionExcerptTest {
  private static final String WRONG_SUM = "%sum = OpIAdd %uint %one %half\nOpReturn";

  private static byte[] module(String types, String body) throws SyntaxException {
    return SpirvFiles.assemble(
        """
        ; Version: 1.0
        OpCapability Kernel
        OpCapability Linkage
        OpMemoryModel Logical OpenCL
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %float = OpTypeFloat 32
        %one = OpConstant %uint 1
        %half = OpConstant %float 0.5
        %bool = OpTypeBool
        %true = OpConstantTrue %bool
        %ptr = OpTypePointer Function %uint
        %fn = OpTypeFunction %void
        """
            + types
            + "\n%f = OpFunction %void None %fn\n%entry = OpLabel\n"
            + body
            + "\nOpFunctionEnd");
  }

  private static String excerpt(String types, String body) throws SyntaxException {
    byte[] binary = module(types, body);
    String complaints = Tools.complaints(binary, "spv1.0");
    assertThat(complaints).startsWith("error");
    return SpirvFiles.excerptAtFault(binary, complaints).replaceAll("(?m)^ +", "");
  }

  @Test
  void aRuleAboutOperandsShowsTheirDefinitions() throws SyntaxException {
    assertThat(excerpt("", WRONG_SUM))
        .isEqualTo(
            """
            %uint = OpTypeInt 32 0
            %float = OpTypeFloat 32
            %uint_1 = OpConstant %uint 1
            %float_0_5 = OpConstant %float 0.5
            ...
            %12 = OpIAdd %uint %uint_1 %float_0_5
            """);
  }

  @Test
  void aRuleAboutWhatFollowsShowsTheNextInstruction() throws SyntaxException {
    String body =
        """
        OpSelectionMerge %end None
        %not = OpNot %uint %one
        OpBranchConditional %true %end %end
        %end = OpLabel
        OpReturn
        """;

    assertThat(excerpt("", body))
        .isEqualTo(
            """
            %11 = OpLabel
            OpSelectionMerge %12 None
            %13 = OpNot %uint %uint_1
            OpBranchConditional %true %12 %12
            """);
  }

  @Test
  void aRuleAboutWhatPrecedesShowsThePreviousInstruction() throws SyntaxException {
    assertThat(excerpt("", "%not = OpNot %uint %one\n%v = OpVariable %ptr Function\nOpReturn"))
        .isEqualTo(
            """
            %11 = OpLabel
            %12 = OpNot %uint %uint_1
            %13 = OpVariable %ptr_Function_uint Function
            OpReturn
            """);
  }

  @Test
  void aRuleAboutBlocksShowsTheirEdges() throws SyntaxException {
    String body =
        """
        OpBranch %late
        %early = OpLabel
        OpReturn
        %late = OpLabel
        %not = OpNot %uint %one
        OpBranch %early
        """;

    assertThat(excerpt("", body))
        .isEqualTo(
            """
            %11 = OpLabel
            OpBranch %12
            %13 = OpLabel
            OpReturn
            %12 = OpLabel
            ...
            OpBranch %13
            """);
  }

  @Test
  void aRuleAboutDominanceShowsTheDefinitionAndTheUse() throws SyntaxException {
    String body =
        """
        OpBranchConditional %true %then %end
        %then = OpLabel
        %not = OpNot %uint %one
        OpBranch %end
        %end = OpLabel
        %use = OpBitCount %uint %not
        OpReturn
        """;

    assertThat(excerpt("", body)).containsSubsequence("OpBranchConditional", "OpNot", "OpBitCount");
  }

  @Test
  void theValidatorsOwnLineIsNotRepeated() throws SyntaxException {
    assertThat(excerpt("%char = OpTypeInt 8 0", "OpReturn")).isEmpty();
    assertThat(excerpt("%wide = OpTypeVector %uint 8", "OpReturn")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "error: line 0: ID '12[%12]' is odd",
        "error: Expected int type\n  %12 = OpIAdd %uint %uint_1 %float_0_5",
        "error: line 5: Expected int type\n  %12 = OpIAdd %uint %uint_1 %float_0_5"
      })
  void anInstructionThatIsNotCertainIsNotShown(String message) throws SyntaxException {
    assertThat(SpirvFiles.excerptAtFault(module("", WRONG_SUM), message)).isEmpty();
  }

  @Test
  void anUnreadableModuleHasNoExcerpt() {
    assertThat(SpirvFiles.excerptAtFault(new byte[3], "error: line 1: Bad magic")).isEmpty();
  }
}
