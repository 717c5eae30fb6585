package reduce.llvm.passes;

import static reduce.llvm.passes.EditAssert.assertEdits;

import org.junit.jupiter.api.Test;

class GlobalPassesTest {
  private static final Suspects NOBODY = new Suspects("");

  @Test
  void aFunctionGoesWithItsCallsAndItsPlaceInLlvmUsed() {
    assertEdits(
            new DropFunctions(NOBODY),
            """
        @llvm.used = appending global [2 x ptr] [ptr @f, ptr @g]
        define i32 @f() {
          ret i32 1
        }
        define i32 @g() {
          %a = call i32 @f()
          ret i32 %a
        }
        """)
        .include(
            """
        @llvm.used = appending global [1 x ptr] [ptr @g]
        define i32 @g() {
          ret i32 0
        }
        """);
  }

  @Test
  void theLastFunctionIsOfferedOnlyIfItIsEmptyOrSomethingElseCouldFail() {
    DropFunctions pass = new DropFunctions(NOBODY);
    String busy = "define void @f() {\n  %a = alloca i8\n  ret void\n}\n";
    String global = "@g = global i8 0\n";
    String triple = "target triple = \"spir\"\n";

    assertEdits(pass, busy).yieldExactly();
    assertEdits(pass, global + busy).yieldExactly(global);
    assertEdits(pass, triple + "define void @f() {\n  ret void\n}\n").yieldExactly(triple);
  }

  @Test
  void anUnusedGlobalGoesWithItsTypeAndTheRestAreRenumbered() {
    assertEdits(
            new DropUnused(),
            """
        %T = type { i8 }
        @0 = global %T zeroinitializer
        @1 = global i8 1
        define ptr @f() {
          ret ptr @1
        }
        """)
        .yieldExactly(
            """
        @0 = global i8 1
        define ptr @f() {
          ret ptr @0
        }
        """);
  }

  @Test
  void aMangledFunctionDoesNotTurnIntoABuiltinWhenItsBodyGoes() {
    assertEdits(
            new DropBodies(),
            """
        $_Z1fv = comdat any
        @p = global ptr @_Z1fv
        define linkonce_odr void @_Z1fv() comdat {
          ret void
        }
        """)
        .yieldExactly(
            """
        @p = global ptr @ext
        declare void @ext()
        """);
  }

  @Test
  void anInitialiserBecomesZeroWhollyOrInPart() {
    assertEdits(new SimplifyInitialisers(), "@g = global [2 x i8] [i8 0, i8 7]")
        .yieldExactly("@g = global [2 x i8] zeroinitializer", "@g = global [2 x i8] [i8 0, i8 0]");
  }

  @Test
  void aRingOfReferencesGetsShorterAndStaysARing() {
    assertEdits(
            new SkipGlobals(),
            """
        @a = global ptr @b
        @b = global ptr @c
        @c = global ptr @a
        """)
        .include(
            """
        @a = global ptr @c
        @c = global ptr @a
        """);
  }

  @Test
  void anAliasGivesWayToWhatItNames() {
    assertEdits(
            new SkipGlobals(),
            """
        @g = global i8 0
        @other = alias i8, ptr @g
        define ptr @f() {
          ret ptr @other
        }
        """)
        .yieldExactly(
            """
        @g = global i8 0
        define ptr @f() {
          ret ptr @g
        }
        """);
  }

  @Test
  void oneKindOfModifierGoesEverywhere() {
    assertEdits(
            new DropModifiers(),
            """
        define spir_func void @f() #0 {
          call spir_func void @f()
          ret void
        }
        attributes #0 = { noinline optnone }
        """)
        .include(
            """
        define void @f() #0 {
          call void @f()
          ret void
        }
        attributes #0 = { noinline optnone }
        """)
        .include(
            """
        define spir_func void @f() {
          call spir_func void @f()
          ret void
        }
        """);
  }

  @Test
  void anAtomicAccessKeepsItsAlignmentUntilItIsPlain() {
    assertEdits(
            new DropModifiers(),
            """
        define void @f(ptr %p) {
          store atomic i8 0, ptr %p syncscope("wave") release, align 1
          ret void
        }
        """)
        .yieldExactly(
            """
        define void @f(ptr %p) {
          store i8 0, ptr %p
          ret void
        }
        """,
            """
        define void @f(ptr %p) {
          store atomic i8 0, ptr %p release, align 1
          ret void
        }
        """);
  }

  @Test
  void aModifierGoesFromOnePlace() {
    assertEdits(
            new DropModifiersSingly(),
            """
        @a = internal global i8 0
        @b = internal global i8 0, align 1
        """)
        .yieldExactly(
            """
        @a = global i8 0
        @b = internal global i8 0, align 1
        """,
            """
        @a = internal global i8 0
        @b = global i8 0, align 1
        """);
  }

  @Test
  void directivesAndNamedMetadataGo() {
    assertEdits(
            new DropDirectives(),
            """
        source_filename = "a.cl"
        !list = !{!0}
        !0 = !{}
        """)
        .yieldExactly(
            """
        !list = !{!0}
        !0 = !{}
        """,
            """
        source_filename = "a.cl"
        """);
  }

  @Test
  void theTargetShrinksEntryByEntry() {
    assertEdits(
            new ShortenTarget(),
            """
        target datalayout = "e-i64:64"
        target triple = "spir-unknown-unknown"
        """)
        .include(
            """
        target datalayout = "e-i64:64"
        target triple = "spir"
        """)
        .include(
            """
        target datalayout = "e"
        target triple = "spir-unknown-unknown"
        """);
  }

  @Test
  void namesBecomePlainButABuiltinKeepsItsOwn() {
    assertEdits(
            new Rename(),
            """
        declare i32 @_Z3absi(i32)
        define i32 @_Z6helperi(i32 %value) {
        entry:
          %0 = call i32 @_Z3absi(i32 %value)
          ret i32 %0
        }
        """)
        .yieldExactly(
            """
        declare i32 @_Z3absi(i32)
        define i32 @f(i32 %value) {
        entry:
          %0 = call i32 @_Z3absi(i32 %value)
          ret i32 %0
        }
        """,
            """
        declare i32 @_Z3absi(i32)
        define i32 @_Z6helperi(i32 %a) {
          %b = call i32 @_Z3absi(i32 %a)
          ret i32 %b
        }
        """);
  }

  @Test
  void aVariableThatIsZeroBecomesADeclaration() {
    assertEdits(new SimplifyInitialisers(), "@g = internal addrspace(1) global i8 0")
        .yieldExactly("@g = external addrspace(1) global i8");
  }

  @Test
  void aLaterVariableGivesWayToTheFirstOfItsType() {
    assertEdits(
            new MergeGlobals(),
            "@x = global i8 0 @y = global i8 1 @both = global [2 x ptr] [ptr @x, ptr @y]")
        .yieldExactly("@x = global i8 0 @both = global [2 x ptr] [ptr @x, ptr @x]");
  }

  @Test
  void aFunctionThatNothingCallsMovesIntoTheKernel() {
    assertEdits(
            new MergeFunctions(),
            """
            define spir_kernel void @k() { fence acquire ret void }
            define void @f(i8 %a, i8 %unused) { %b = mul i8 %a, 3 ret void }
            """)
        .yieldExactly(
            "define spir_kernel void @k(i8 %0) { %2 = mul i8 %0, 3 fence acquire ret void }");
  }

  @Test
  void aPartOfAConstantBecomesZeroOrAPartOfItsOwn() {
    String module = "@g = global { i64 } { i64 %s }";

    assertEdits(
            new SimplifyConstants(), module.formatted("add (i64 ptrtoint (ptr @g to i64), i64 77)"))
        .include(module.formatted("ptrtoint (ptr @g to i64)"))
        .include(module.formatted("add (i64 ptrtoint (ptr @g to i64), i64 0)"));
  }
}
