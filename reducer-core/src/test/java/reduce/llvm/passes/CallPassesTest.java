package reduce.llvm.passes;

import static reduce.llvm.passes.EditAssert.assertEdits;

import org.junit.jupiter.api.Test;

class CallPassesTest {
  @Test
  void aFunctionWithOneCallMovesIntoItsCaller() {
    assertEdits(
            new InlineCalls(),
            """
        define i32 @abs(i32 %x, i1 %c) {
          br i1 %c, label %flip, label %keep
        flip:
          %y = sub i32 0, %x
          ret i32 %y
        keep:
          ret i32 %x
        }
        define i32 @f(i1 %c) {
          %r = call i32 @abs(i32 5, i1 %c)
          ret i32 %r
        }
        """)
        .yieldExactly(
            """
        define i32 @f(i1 %c) {
          br i1 %c, label %1, label %3
        1:
          %2 = sub i32 0, 5
          br label %4
        3:
          br label %4
        4:
          %r = phi i32 [ %2, %1 ], [ 5, %3 ]
          ret i32 %r
        }
        """);
  }

  @Test
  void aParameterGoesWithItsArgumentsAndATypedPointerFollows() {
    assertEdits(
            new DropParameters(),
            """
        define i32 @f(i32 %a) {
          %b = call i32 @f(i32 7)
          ret i32 %a
        }
        !kernels = !{!0}
        !0 = !{i32 (i32)* @f}
        """)
        .include(
            """
        define i32 @f() {
          %b = call i32 @f()
          ret i32 7
        }
        !kernels = !{!0}
        !0 = !{i32 ()* @f}
        """);
  }

  @Test
  void aBuiltinKeepsItsSignature() {
    assertEdits(new DropParameters(), "declare i32 @_Z3absi(i32)").yieldNothing();
    assertEdits(new DropResults(), "declare i32 @_Z3absi(i32)").yieldNothing();
    assertEdits(new PlainTypes(), "declare i8 @_Z3absc(i8)").yieldNothing();
  }

  @Test
  void aResultBecomesVoid() {
    assertEdits(
            new DropResults(),
            """
        define zeroext i8 @f() {
          %a = call zeroext i8 @f()
          %b = add i8 %a, 1
          ret i8 %b
        }
        """)
        .yieldExactly(
            """
        define void @f() {
          call void @f()
          %b = add i8 0, 1
          ret void
        }
        """);
  }

  @Test
  void aValueIsReturnedInPlaceOfItsUsers() {
    assertEdits(
            new ReturnValues(),
            """
        define spir_kernel void @k(i8 %a, ptr %p) {
          %b = mul i8 %a, %a
          store i8 %b, ptr %p
          ret void
        }
        """)
        .yieldExactly(
            """
        define i8 @k(i8 %a, ptr %p) {
          %b = mul i8 %a, %a
          ret i8 %b
        }
        """);
  }

  @Test
  void aCallGivesWayToAnAddition() {
    assertEdits(
            new PlainProducers(),
            """
        declare float @g()
        define float @f() {
          %a = call float @g()
          ret float %a
        }
        """)
        .yieldExactly(
            """
        define float @f() {
          %a = fadd float 0.0, 0.0
          ret float %a
        }
        """);
  }

  @Test
  void anInvokeBecomesACall() {
    assertEdits(
            new DropUnwinding(),
            """
        define void @f() personality ptr @f {
          invoke void @f() to label %fine unwind label %pad
        fine:
          ret void
        pad:
          %e = landingpad i8 cleanup
          resume i8 %e
        }
        """)
        .yieldExactly(
            """
        define void @f() personality ptr @f {
          call void @f()
          br label %fine
        fine:
          ret void
        }
        """);
  }

  @Test
  void aCalleeBringsAlongTheUnreachableThatItHad() {
    assertEdits(
            new InlineCalls(),
            """
        define void @check(i1 %c) {
          br i1 %c, label %fine, label %bad
        fine:
          ret void
        bad:
          unreachable
        }
        define void @f(i1 %c) {
          call void @check(i1 %c)
          ret void
        }
        """)
        .yieldExactly(
            "define void @f(i1 %c) { br i1 %c, label %1, label %2 1: ret void 2: unreachable }");
  }

  @Test
  void aUsersMangledDeclarationIsNoBuiltinButPrintfIs() {
    assertEdits(
            new DropParameters(), "declare void @_ZN3app3logEi(i32) declare i32 @printf(ptr, ...)")
        .yieldExactly("declare void @_ZN3app3logEi() declare i32 @printf(ptr, ...)");
  }
}
