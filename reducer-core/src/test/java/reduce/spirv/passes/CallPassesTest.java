package reduce.spirv.passes;

import static reduce.spirv.passes.EditAssert.assertEdits;
import static reduce.spirv.passes.EditAssert.main;
import static reduce.spirv.passes.EditAssert.shader;

import org.junit.jupiter.api.Test;
import reduce.spirv.text.MessageReferences;

class CallPassesTest {
  private static final String CALL =
      """
      %int = OpTypeInt 32 0
      %one = OpConstant %int 1
      %unary = OpTypeFunction %int %int
      %callee = OpFunction %int None %unary
      %p = OpFunctionParameter %int
      %body = OpLabel
      %not = OpNot %int %p
      OpReturnValue %not
      OpFunctionEnd
      """
          + main("%call = OpFunctionCall %int %callee %one\n%use = OpSNegate %int %call\nOpReturn");
  private static final String KERNEL =
      """
      OpCapability Kernel
      OpMemoryModel Logical OpenCL
      OpEntryPoint Kernel %main "main"
      OpExecutionMode %main ContractionOff
      %void = OpTypeVoid
      %fn = OpTypeFunction %void
      """
          + main("OpReturn");

  @Test
  void aFunctionGoesWithItsCallsButAShadersLastEntryPointStays() {
    assertEdits(new DropFunctions(new MessageReferences("")), shader("", CALL))
        .yieldExactly(
"""
- %one = OpConstant %int 1
- %unary = OpTypeFunction %int %int
- %callee = OpFunction %int None %unary
- %p = OpFunctionParameter %int
- %body = OpLabel
- %not = OpNot %int %p
- OpReturnValue %not
- %call = OpFunctionCall %int %callee %one
- %use = OpSNegate %int %call
- OpFunctionEnd
+ %new = OpUndef %int
+ %use = OpSNegate %int %new
""");
  }

  @Test
  void aCalleeBecomesTheEntryPoint() {
    assertEdits(new PromoteCallees(), shader("", CALL))
        .yieldExactly(
"""
- OpEntryPoint Vertex %main "main"
- %one = OpConstant %int 1
- %unary = OpTypeFunction %int %int
- %callee = OpFunction %int None %unary
- %p = OpFunctionParameter %int
- %not = OpNot %int %p
- OpReturnValue %not
- %main = OpFunction %void None %fn
- %entry = OpLabel
- %call = OpFunctionCall %int %callee %one
- %use = OpSNegate %int %call
- OpFunctionEnd
+ OpEntryPoint Vertex %callee "main"
+ %new = OpUndef %int
+ %callee = OpFunction %void None %fn
+ %not = OpNot %int %new
""");
  }

  @Test
  void aParameterGoesWithItsArguments() {
    assertEdits(new DropParameters(), shader("", CALL))
        .yieldExactly(
"""
- %one = OpConstant %int 1
- %unary = OpTypeFunction %int %int
- %callee = OpFunction %int None %unary
- %p = OpFunctionParameter %int
- %not = OpNot %int %p
- %call = OpFunctionCall %int %callee %one
+ %new = OpTypeFunction %int
+ %new = OpUndef %int
+ %callee = OpFunction %int None %new
+ %not = OpNot %int %new
+ %call = OpFunctionCall %int %callee
""");
  }

  @Test
  void aFunctionWithoutItsResultSharesTheTypeOfItsLike() {
    String constant =
        """
        %int = OpTypeInt 32 0
        %one = OpConstant %int 1
        %nullary = OpTypeFunction %int
        %callee = OpFunction %int None %nullary
        %body = OpLabel
        OpReturnValue %one
        OpFunctionEnd
        """
            + main("%call = OpFunctionCall %int %callee\n%use = OpNot %int %call\nOpReturn");
    assertEdits(new DropResults(), shader("", constant))
        .yieldExactly(
"""
- %one = OpConstant %int 1
- %nullary = OpTypeFunction %int
- %callee = OpFunction %int None %nullary
- OpReturnValue %one
- %call = OpFunctionCall %int %callee
- %use = OpNot %int %call
+ %new = OpUndef %int
+ %callee = OpFunction %void None %fn
+ %new = OpFunctionCall %void %callee
+ %use = OpNot %int %new
+ OpReturn
""");
  }

  @Test
  void codeGoesAndItsDeclarationsStay() {
    assertEdits(new KeepOnlyDeclarations(), shader("", CALL))
        .yieldExactly(
"""
- %callee = OpFunction %int None %unary
- %p = OpFunctionParameter %int
- %body = OpLabel
- %not = OpNot %int %p
- OpReturnValue %not
- %call = OpFunctionCall %int %callee %one
- %use = OpSNegate %int %call
- OpFunctionEnd
""");
  }
}
