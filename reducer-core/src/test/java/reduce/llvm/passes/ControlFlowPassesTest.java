package reduce.llvm.passes;

import static reduce.llvm.passes.EditAssert.assertEdits;

import org.junit.jupiter.api.Test;

class ControlFlowPassesTest {
  private static final String DIAMOND =
      """
      define i8 @f(i1 %c, i8 %a) {
      entry:
        br i1 %c, label %left, label %right
      left:
        %b = add i8 %a, 1
        br label %join
      right:
        br label %join
      join:
        %r = phi i8 [ %b, %left ], [ 7, %right ]
        ret i8 %r
      }
      """;

  @Test
  void theEdgeIntoADroppedBlockLeadsOnWithItsPhiValue() {
    assertEdits(new DropBlocks(new Suspects("")), DIAMOND)
        .include(
            """
        define i8 @f(i1 %c, i8 %a) {
        entry:
          br i1 %c, label %left, label %join
        left:
          %b = add i8 %a, 1
          br label %join
        join:
          %r = phi i8 [ %b, %left ], [ 7, %entry ]
          ret i8 %r
        }
        """);
  }

  @Test
  void aFoldedBranchLeavesNoDeadBlock() {
    assertEdits(new FoldBranches(), DIAMOND)
        .include(
            """
        define i8 @f(i1 %c, i8 %a) {
        entry:
          br label %right
        right:
          br label %join
        join:
          %r = phi i8 [ 7, %right ]
          ret i8 %r
        }
        """);
  }

  @Test
  void flatteningKeepsEveryInstruction() {
    assertEdits(new FlattenFunctions(), DIAMOND)
        .yieldExactly(
            """
        define i8 @f(i1 %c, i8 %a, i8 %r) {
        entry:
          %b = add i8 %a, 1
          ret i8 %r
        }
        """);
  }

  @Test
  void aCaseGoesWithItsPhiEntry() {
    assertEdits(
            new DropCases(),
            """
        define i8 @f(i8 %a) {
        entry:
          switch i8 %a, label %end [ i8 1, label %end i8 2, label %end ]
        end:
          %r = phi i8 [ 5, %entry ], [ 5, %entry ], [ 5, %entry ]
          ret i8 %r
        }
        """)
        .include(
            """
        define i8 @f(i8 %a) {
        entry:
          switch i8 %a, label %end [
            i8 2, label %end
          ]
        end:
          %r = phi i8 [ 5, %entry ], [ 5, %entry ]
          ret i8 %r
        }
        """);
  }

  @Test
  void aMergeKeepsTheOrderOfTheOtherBlocksAndABlockThatWasDead() {
    assertEdits(
            new MergeBlocks(),
            """
        define i8 @f() {
          br label %first
        dead:
          unreachable
        second:
          ret i8 %x
        first:
          %x = phi i8 [ 3, %0 ]
          br label %second
        }
        """)
        .include(
            """
        define i8 @f() {
          br label %second
        dead:
          unreachable
        second:
          ret i8 3
        }
        """);
  }

  @Test
  void emptyArmsBecomeASelect() {
    assertEdits(
            new FoldDiamonds(),
            """
        define i8 @f(i1 %c) {
          br i1 %c, label %join, label %arm
        arm:
          br label %join
        join:
          %r = phi i8 [ 2, %arm ], [ 1, %0 ]
          ret i8 %r
        }
        """)
        .yieldExactly(
            """
        define i8 @f(i1 %c) {
          br label %join
        join:
          %r = select i1 %c, i8 1, i8 2
          ret i8 %r
        }
        """);
  }

  @Test
  void aNewReturnOfAPointerReturnsAParameterAndNotNull() {
    assertEdits(new DropBlocks(new Suspects("")), "define ptr @f() { br label %a a: br label %a }")
        .yieldExactly("define ptr @f(ptr %0) { ret ptr %0 }");
  }

  @Test
  void aReturnEndsALoopThatIsThereOnlyToUseAValue() {
    assertEdits(
            new ReturnValues(),
            "define void @f() { %a = add i8 1, 2 br label %l l: %b = mul i8 %a, 3 br label %l }")
        .yieldExactly("define i8 @f() { %a = add i8 1, 2 br label %l l: ret i8 %a }");
  }

  @Test
  void aConditionIsReturnedInPlaceOfItsBranch() {
    assertEdits(
            new ReturnValues(),
            "define void @f() { %c = trunc i8 1 to i1 br i1 %c, label %a, label %a a: ret void }")
        .yieldExactly("define i1 @f() { %c = trunc i8 1 to i1 ret i1 %c }");
  }
}
