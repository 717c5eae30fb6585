package reduce.spirv.passes;

import static reduce.spirv.passes.EditAssert.assertEdits;
import static reduce.spirv.passes.EditAssert.kernel;
import static reduce.spirv.passes.EditAssert.main;
import static reduce.spirv.passes.EditAssert.shader;

import org.junit.jupiter.api.Test;
import reduce.spirv.text.MessageReferences;

class ControlFlowPassesTest {
  private static final String VALUES =
      """
      %bool = OpTypeBool
      %int = OpTypeInt 32 0
      %c = OpUndef %bool
      %n = OpUndef %int
      """;
  private static final String DIAMOND =
      VALUES
          + main(
              """
              OpSelectionMerge %end None
              OpBranchConditional %c %then %end
              %then = OpLabel
              %twice = OpIAdd %int %n %n
              OpBranch %end
              %end = OpLabel
              %phi = OpPhi %int %n %entry %twice %then
              %use = OpNot %int %phi
              OpReturn""");
  private static final String LOOP =
      VALUES
          + main(
              """
              OpBranch %head
              %head = OpLabel
              %i = OpPhi %int %n %entry %next %latch
              OpLoopMerge %exit %latch None
              OpBranchConditional %c %latch %exit
              %latch = OpLabel
              %next = OpNot %int %i
              OpBranch %head
              %exit = OpLabel
              OpReturn""");
  private static final String SWITCH =
      VALUES
          + main(
              """
              OpSelectionMerge %end None
              OpSwitch %n %end 1 %one 2 %end
              %one = OpLabel
              OpSelectionMerge %rest None
              OpBranchConditional %c %end %rest
              %rest = OpLabel
              OpBranch %end
              %end = OpLabel
              OpReturn""");

  @Test
  void flatteningKeepsEveryInstructionButPhis() {
    assertEdits(new FlattenFunctions(), shader("", DIAMOND))
        .yieldExactly(
"""
- %bool = OpTypeBool
- %c = OpUndef %bool
- OpSelectionMerge %end None
- OpBranchConditional %c %then %end
- %then = OpLabel
- OpBranch %end
- %end = OpLabel
- %phi = OpPhi %int %n %entry %twice %then
- %use = OpNot %int %phi
+ %use = OpNot %int %n
""");
  }

  @Test
  void aShadersLoopIsJumpedOver() {
    assertEdits(new DropBlocks(new MessageReferences("")), shader("", LOOP))
        .yieldExactly(
"""
- %bool = OpTypeBool
- %c = OpUndef %bool
- %i = OpPhi %int %n %entry %next %latch
- OpLoopMerge %exit %latch None
- OpBranchConditional %c %latch %exit
- %latch = OpLabel
- %next = OpNot %int %i
- OpBranch %head
+ %i = OpPhi %int %n %entry
+ OpBranch %exit
""");
  }

  @Test
  void aKernelsBranchTakesTheShortestWayOut() {
    assertEdits(new DropBlocks(new MessageReferences("")), kernel("", DIAMOND))
        .yieldExactly(
"""
- %bool = OpTypeBool
- %c = OpUndef %bool
- OpSelectionMerge %end None
- OpBranchConditional %c %then %end
- %then = OpLabel
- %twice = OpIAdd %int %n %n
- %phi = OpPhi %int %n %entry %twice %then
+ %phi = OpPhi %int %n %entry
""");
  }

  @Test
  void foldingKeepsAContinueTargetAndMakesNoEndlessLoop() {
    assertEdits(new FoldBranches(), shader("", LOOP))
        .yieldExactly(
"""
- %bool = OpTypeBool
- %c = OpUndef %bool
- %i = OpPhi %int %n %entry %next %latch
- OpBranchConditional %c %latch %exit
- %next = OpNot %int %i
+ %i = OpPhi %int %n %entry %n %latch
+ OpBranch %exit
""");
  }

  @Test
  void aSwitchIsNotFoldedIntoACaseThatBreaksOutOfIt() {
    assertEdits(new FoldBranches(), shader("", SWITCH))
        .yieldExactly(
"""
- %bool = OpTypeBool
- %int = OpTypeInt 32 0
- %c = OpUndef %bool
- %n = OpUndef %int
- OpSelectionMerge %end None
- OpSwitch %n %end 1 %one 2 %end
- %one = OpLabel
- OpSelectionMerge %rest None
- OpBranchConditional %c %end %rest
- %rest = OpLabel
""",
"""
- %bool = OpTypeBool
- %c = OpUndef %bool
- OpSelectionMerge %rest None
- OpBranchConditional %c %end %rest
- %rest = OpLabel
""",
"""
- %bool = OpTypeBool
- %c = OpUndef %bool
- OpSelectionMerge %rest None
- OpBranchConditional %c %end %rest
+ OpBranch %rest
""");
  }

  @Test
  void aCaseGoesWithItsBlocks() {
    assertEdits(new DropCases(), shader("", SWITCH))
        .yieldExactly(
"""
- %bool = OpTypeBool
- %c = OpUndef %bool
- OpSwitch %n %end 1 %one 2 %end
- %one = OpLabel
- OpSelectionMerge %rest None
- OpBranchConditional %c %end %rest
- %rest = OpLabel
- OpBranch %end
+ OpSwitch %n %end 2 %end
""",
"""
- OpSwitch %n %end 1 %one 2 %end
+ OpSwitch %n %end 1 %one
""");
  }

  @Test
  void anUnrolledLoopRunsItsBodyOnce() {
    assertEdits(new UnrollLoops(), shader("", LOOP))
        .yieldExactly(
"""
- %bool = OpTypeBool
- %c = OpUndef %bool
- %i = OpPhi %int %n %entry %next %latch
- OpLoopMerge %exit %latch None
- OpBranchConditional %c %latch %exit
- OpBranch %head
+ %i = OpPhi %int %n %entry
+ OpBranch %latch
+ OpBranch %exit
""");
  }

  @Test
  void aMergedBlocksPhiBecomesItsOneValue() {
    String chain =
        main(
            """
            OpBranch %next
            %next = OpLabel
            %phi = OpPhi %int %n %entry
            %use = OpNot %int %phi
            OpReturn""");
    assertEdits(new MergeBlocks(), shader("", VALUES + chain))
        .yieldExactly(
"""
- OpBranch %next
- %next = OpLabel
- %phi = OpPhi %int %n %entry
- %use = OpNot %int %phi
+ %use = OpNot %int %n
""");
  }
}
