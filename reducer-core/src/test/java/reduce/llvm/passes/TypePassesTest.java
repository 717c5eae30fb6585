package reduce.llvm.passes;

import static reduce.llvm.passes.EditAssert.assertEdits;
import static reduce.llvm.passes.EditAssert.assertPairs;

import org.junit.jupiter.api.Test;

class TypePassesTest {
  private static final String STRUCT =
      """
      %S = type { i8, float }
      @g = global %S { i8 1, float 2.0 }
      define float* @f(%S* %p) {
        %a = getelementptr %S, %S* %p, i32 0, i32 1
        ret float* %a
      }
      """;

  @Test
  void aStructureGivesWayToItsUsedFieldOrLosesTheOthers() {
    assertEdits(new ShrinkStructs(), STRUCT)
        .yieldExactly(
            """
        @g = global float 2.0
        define float* @f(float* %p) {
          %a = getelementptr float, float* %p, i32 0
          ret float* %a
        }
        """,
            """
        %S = type { float }
        @g = global %S { float 2.0 }
        define float* @f(%S* %p) {
          %a = getelementptr %S, %S* %p, i32 0, i32 0
          ret float* %a
        }
        """);
  }

  @Test
  void aStructureThatPointsToItselfOnlyLosesFields() {
    assertEdits(new ShrinkStructs(), "%S = type { %S* } @g = global %S zeroinitializer")
        .yieldNothing();
  }

  @Test
  void anArrayShrinksWithItsInitialiser() {
    assertEdits(new ShrinkSequences(), "@g = global [4 x i8] c\"a\\00cd\"")
        .yieldExactly(
            "@g = global i8 0",
            "@g = global [1 x i8] c\"a\"",
            "@g = global [2 x i8] c\"cd\"",
            "@g = global [2 x i8] c\"a\\00\"");
  }

  @Test
  void vectorsOfOneLengthShrinkTogether() {
    assertEdits(
            new ShrinkSequences(),
            """
        define i1 @f(<4 x i8> %a) {
          %b = icmp eq <4 x i8> %a, <i8 1, i8 2, i8 3, i8 4>
          %c = extractelement <4 x i1> %b, i32 0
          ret i1 %c
        }
        """)
        .yieldExactly(
            """
        define i1 @f(i8 %a) {
          %b = icmp eq i8 %a, 1
          ret i1 %b
        }
        """,
            """
        define i1 @f(<2 x i8> %a) {
          %b = icmp eq <2 x i8> %a, <i8 1, i8 2>
          %c = extractelement <2 x i1> %b, i32 0
          ret i1 %c
        }
        """);
  }

  @Test
  void anIntrinsicFollowsItsAddressSpaceToAnotherOverload() {
    String module =
        """
        define void @f(ptr%1$s %%p) {
          call void @llvm.prefetch.p%2$d(ptr%1$s %%p, i32 0, i32 0, i32 1)
          ret void
        }
        declare void @llvm.prefetch.p%2$d(ptr%1$s, i32, i32, i32)
        """;
    assertEdits(new PlainTypes(), module.formatted(" addrspace(4)", 4))
        .yieldExactly(module.formatted("", 0));
  }

  @Test
  void aStringLosesCharactersFromItsMiddle() {
    assertEdits(new CutStrings(), "@s = constant [5 x i8] c\"{12}\\00\"")
        .yieldExactly("@s = constant [4 x i8] c\"{1}\\00\"", "@s = constant [4 x i8] c\"{2}\\00\"");
  }

  @Test
  void aCastGoesWhenItsTypesMeet() {
    assertEdits(
            new PlainTypes(),
            """
        define i64 @f(ptr addrspace(1) %p) {
          %q = addrspacecast ptr addrspace(1) %p to ptr
          %a = load i32, ptr %q
          %b = zext i32 %a to i64
          ret i64 %b
        }
        """)
        .yieldExactly(
            """
        define i32 @f(ptr addrspace(1) %p) {
          %q = addrspacecast ptr addrspace(1) %p to ptr
          %a = load i32, ptr %q
          ret i32 %a
        }
        """,
            """
        define i64 @f(ptr %p) {
          %a = load i32, ptr %p
          %b = zext i32 %a to i64
          ret i64 %b
        }
        """);
  }

  @Test
  void theElementThatIsSetSurvivesWhicheverIsIndexed() {
    assertEdits(
            new ShrinkSequences(),
            """
        @g = global [2 x ptr] [ptr null, ptr @g]
        @p = global ptr getelementptr ([2 x ptr], ptr @g, i32 1, i32 0)
        """)
        .include(
            """
        @g = global ptr @g
        @p = global ptr getelementptr (ptr, ptr @g, i32 1)
        """)
        .include(
            """
        @g = global [1 x ptr] [ptr @g]
        @p = global ptr getelementptr ([1 x ptr], ptr @g, i32 1, i32 0)
        """);
  }

  @Test
  void aStructureIsSpeltOutAsItsBatchHasShrunkIt() {
    assertPairs(
            new ShrinkStructs(),
            new PlainTypes(),
            """
        %s = type { i32, float }
        @g = global %s zeroinitializer
        @p = global float* getelementptr (%s, %s* @g, i32 1, i32 1)
        """)
        .include(
            """
        @g = global { float } zeroinitializer
        @p = global float* getelementptr ({ float }, { float }* @g, i32 1, i32 0)
        """);
  }
}
