package reduce.spirv.passes;

import static reduce.spirv.passes.EditAssert.assertEdits;
import static reduce.spirv.passes.EditAssert.kernel;
import static reduce.spirv.passes.EditAssert.main;
import static reduce.spirv.passes.EditAssert.shader;

import org.junit.jupiter.api.Test;

class TypePassesTest {
  private static final String BLOCK =
      """
      %int = OpTypeInt 32 0
      %float = OpTypeFloat 32
      %one = OpConstant %int 1
      %block = OpTypeStruct %float %int
      %toBlock = OpTypePointer Uniform %block
      %toInt = OpTypePointer Uniform %int
      %v = OpVariable %toBlock Uniform
      """
          + main("%member = OpAccessChain %toInt %v %one\nOpReturn");
  private static final String LAYOUT =
      """
      OpDecorate %block Block
      OpMemberDecorate %block 0 Offset 0
      OpMemberDecorate %block 1 Offset 4""";
  private static final String VECTOR =
      """
      %float = OpTypeFloat 32
      %x = OpUndef %float
      %v4 = OpTypeVector %float 4
      """
          + main(
              """
              %all = OpCompositeConstruct %v4 %x %x %x %x
              %last = OpCompositeExtract %float %all 3
              OpReturn""");

  @Test
  void laterMembersMoveUpWithTheirIndicesAndDecorations() {
    assertEdits(new DropMembers(), shader(LAYOUT, BLOCK))
        .yieldExactly(
"""
- OpMemberDecorate %block 0 Offset 0
- OpMemberDecorate %block 1 Offset 4
- %float = OpTypeFloat 32
- %one = OpConstant %int 1
- %block = OpTypeStruct %float %int
- %member = OpAccessChain %toInt %v %one
+ OpMemberDecorate %block 0 Offset 4
+ %block = OpTypeStruct %int
+ %new = OpConstant %int 0
+ %member = OpAccessChain %toInt %v %new
""");
  }

  @Test
  void aVectorKeepsTwoComponents() {
    assertEdits(new DropMembers(), shader("", VECTOR))
        .yieldExactly(
"""
- %v4 = OpTypeVector %float 4
- %all = OpCompositeConstruct %v4 %x %x %x %x
- %last = OpCompositeExtract %float %all 3
+ %v4 = OpTypeVector %float 2
+ %all = OpCompositeConstruct %v4 %x %x
+ %last = OpCompositeExtract %float %all 1
""");
  }

  @Test
  void aCompositeBecomesItsElementAndAScalarABool() {
    assertEdits(new PlainTypes(), shader("", VECTOR))
        .yieldExactly(
"""
- %float = OpTypeFloat 32
- %x = OpUndef %float
- %v4 = OpTypeVector %float 4
- %last = OpCompositeExtract %float %all 3
+ %new = OpTypeBool
+ %x = OpUndef %new
+ %v4 = OpTypeVector %new 4
+ %last = OpCompositeExtract %new %all 3
""",
"""
- %v4 = OpTypeVector %float 4
- %all = OpCompositeConstruct %v4 %x %x %x %x
- %last = OpCompositeExtract %float %all 3
+ %all = OpCopyObject %float %x
+ %last = OpCopyObject %float %all
""");
  }

  @Test
  void typesThatArithmeticOrTheOutsideNeedsStay() {
    String negated = VECTOR.replace("OpReturn", "%minus = OpFNegate %v4 %all\nOpReturn");
    assertEdits(new PlainTypes(), shader("", negated)).yieldNothing();
    assertEdits(new DropMembers(), shader("", negated)).yieldNothing();
    assertEdits(new PlainTypes(), shader(LAYOUT, BLOCK)).yieldNothing();
  }

  @Test
  void typesThatBecomeAlikeAreMerged() {
    String vectors =
        """
        %int = OpTypeInt 32 0
        %float = OpTypeFloat 32
        %floats = OpTypeVector %float 2
        %ints = OpTypeVector %int 2
        %both = OpTypeStruct %floats %ints
        """;
    assertEdits(new PlainTypes(), kernel("", vectors + main("OpReturn")))
        .include(
"""
- %float = OpTypeFloat 32
- %floats = OpTypeVector %float 2
- %ints = OpTypeVector %int 2
- %both = OpTypeStruct %floats %ints
+ %floats = OpTypeVector %int 2
+ %both = OpTypeStruct %floats %floats
""");
  }
}
