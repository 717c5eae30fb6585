package reduce.spirv.passes;

import static reduce.spirv.passes.EditAssert.assertEdits;
import static reduce.spirv.passes.EditAssert.kernel;
import static reduce.spirv.passes.EditAssert.main;
import static reduce.spirv.passes.EditAssert.shader;

import org.junit.jupiter.api.Test;
import reduce.spirv.text.MessageReferences;

class InstructionPassesTest {
  private static final String INTEGERS =
      """
      %int = OpTypeInt 32 0
      %one = OpConstant %int 1
      %two = OpConstant %int 2
      """;

  private static String withPointer(String storage, String instructions) {
    boolean isLocal = storage.equals("Function");
    String variable = "%v = OpVariable %ptr " + storage + "\n";
    return INTEGERS
        + "%ptr = OpTypePointer "
        + storage
        + " %int\n"
        + (isLocal ? "" : variable)
        + main((isLocal ? variable : "") + instructions + "\nOpReturn");
  }

  @Test
  void theUsersOfAValueGetUndefAndItsDecorationsGo() {
    String code = main("%sum = OpIAdd %int %one %two\n%use = OpNot %int %sum\nOpReturn");
    assertEdits(
            new DropInstructions(new MessageReferences("")),
            shader("OpDecorate %sum RelaxedPrecision", INTEGERS + code))
        .yieldExactly(
            "- %use = OpNot %int %sum",
"""
- OpDecorate %sum RelaxedPrecision
- %one = OpConstant %int 1
- %two = OpConstant %int 2
- %sum = OpIAdd %int %one %two
- %use = OpNot %int %sum
+ %new = OpUndef %int
+ %use = OpNot %int %new
""");
  }

  @Test
  void nothingIsStoredThroughAnUndefinedPointer() {
    String store = "%copy = OpCopyObject %ptr %v\nOpStore %copy %one";
    assertEdits(
            new DropInstructions(new MessageReferences("")),
            kernel("", withPointer("Workgroup", store)))
        .yieldExactly(
"""
- %one = OpConstant %int 1
- OpStore %copy %one
""",
"""
- %one = OpConstant %int 1
- %copy = OpCopyObject %ptr %v
- OpStore %copy %one
""");
  }

  @Test
  void aLocalPointerBecomesAVariable() {
    String store = "%copy = OpCopyObject %ptr %v\nOpStore %copy %one";
    assertEdits(
            new DropInstructions(new MessageReferences("")),
            kernel("", withPointer("Function", store)))
        .include(
"""
- %copy = OpCopyObject %ptr %v
+ %copy = OpVariable %ptr Function
""");
  }

  @Test
  void aLoadGivesWayToWhatWasStored() {
    String code = "OpStore %v %one\n%load = OpLoad %int %v\n%use = OpNot %int %load";
    assertEdits(new ReuseValues(), shader("", withPointer("Function", code)))
        .yieldExactly(
"""
- %load = OpLoad %int %v
- %use = OpNot %int %load
+ %use = OpNot %int %one
""");
  }

  @Test
  void aValueGivesWayToItsOperand() {
    String code = main("%not = OpNot %int %one\n%use = OpSNegate %int %not\nOpReturn");
    assertEdits(new ReuseValues(), shader("", INTEGERS + code))
        .yieldExactly(
"""
- %not = OpNot %int %one
- %use = OpSNegate %int %not
+ %use = OpSNegate %int %one
""");
  }

  @Test
  void aUserBecomesAReturnOrElseACopy() {
    String code = INTEGERS + main("%use = OpIAdd %int %one %one\nOpReturn");
    assertEdits(new PlainUsers(), kernel("", code))
        .yieldExactly(
"""
- %void = OpTypeVoid
- %fn = OpTypeFunction %void
- %main = OpFunction %void None %fn
- %use = OpIAdd %int %one %one
- OpReturn
+ %new = OpTypeFunction %int
+ %main = OpFunction %int None %new
+ OpReturnValue %one
""");
    assertEdits(new PlainUsers(), shader("", code))
        .yieldExactly(
"""
- %use = OpIAdd %int %one %one
+ %new = OpCopyObject %int %one
""");
  }

  @Test
  void memoryOperandsAndHintsGo() {
    String code = withPointer("Function", "OpStore %v %one Volatile|Aligned 4");
    assertEdits(new DropOperands(), kernel("", code.replace("%void None", "%void DontInline")))
        .yieldExactly(
"""
- %main = OpFunction %void DontInline %fn
+ %main = OpFunction %void None %fn
""",
"""
- OpStore %v %one Volatile|Aligned 4
+ OpStore %v %one
""");
  }
}
