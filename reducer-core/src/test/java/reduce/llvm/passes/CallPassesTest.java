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
  void aKernelsUnusedParameterBecomesPlainAndItsTypeStaysElsewhere() {
    String kernel =
        "define spir_kernel void @k(%s %%a, ptr %%p) { store { i8 } { i8 1 }, ptr %%p ret void }";

    assertEdits(new PlainParameters(), kernel.formatted("{ i8 }"))
        .yieldExactly(kernel.formatted("i32"));
    assertEdits(new PlainParameters(), kernel.formatted("{ i8 }") + " @table = global ptr @k")
        .yieldNothing();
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
  void aCallGivesWayToArithmetic() {
    assertEdits(
            new PlainProducers(new Suspects("")),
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
          %a = fneg float 0.0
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
        .include(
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

  @Test
  void aBuiltinBecomesOrdinaryUnlessTheFailureNamesIt() {
    String module = "declare i32 @llvm.abs.i32(i32, i1 immarg)";

    assertEdits(new DemoteBuiltins(new Suspects("")), module)
        .yieldExactly("declare i32 @x(i32, i1)");
    assertEdits(new DemoteBuiltins(new Suspects("unknown: llvm.abs.i32")), module).yieldNothing();
  }

  @Test
  void aVariadicArgumentGoesButNoneOfPrintfs() {
    String module =
        """
        declare void @log(ptr, ...)
        declare i32 @printf(ptr, ...)
        define void @f(ptr %p) {
          call void (ptr, ...) @log(ptr %p, i8 1)
          %n = call i32 (ptr, ...) @printf(ptr %p, i8 2)
          ret void
        }
        """;

    assertEdits(new DropArguments(), module).yieldExactly(module.replace(", i8 1", ""));
  }

  @Test
  void builtinsTakeTheirScalarOverloads() {
    assertEdits(
            new ScalariseBuiltins(),
            """
            declare <4 x float> @_Z6remquoDv4_fS_PU3AS1Dv4_i(<4 x float>, <4 x float>, ptr addrspace(1))
            declare <4 x i8> @_Z17convert_char4_satDv4_i(<4 x i32>)
            declare <4 x i8> @llvm.uadd.sat.v4i8(<4 x i8>, <4 x i8>)
            declare <2 x i32> @_Z6vload2mPKi(i64, ptr)
            """)
        .yieldExactly(
            """
            declare float @_Z6remquoffPU3AS1i(float, float, ptr addrspace(1))
            declare i8 @_Z16convert_char_sati(i32)
            declare i8 @llvm.uadd.sat.i8(i8, i8)
            declare <2 x i32> @_Z6vload2mPKi(i64, ptr)
            """);
  }

  @Test
  void anImageLosesItsDimensionsInItsTypeAndInItsBuiltin() {
    String access =
        """
        declare void @_Z12write_imagef14ocl_%s(%2$s, %3$s, <4 x float>)
        define void @f(%2$s %%image, %3$s %%at, <4 x float> %%texel) {
          call void @_Z12write_imagef14ocl_%1$s(%2$s %%image, %3$s %%at, <4 x float> %%texel)
          ret void
        }
        """;
    String target = "target(\"spirv.Image\", void, %d, 0, 0, 0, 0, 0, 1)";
    assertEdits(
            new FlattenImages(),
            access.formatted("image3d_woDv4_iDv4_f", target.formatted(2), "<4 x i32>"))
        .yieldExactly(access.formatted("image1d_woiDv4_f", target.formatted(0), "i32"));
    assertEdits(
            new FlattenImages(),
            "%opencl.image2d_wo_t = type opaque "
                + access.formatted("image2d_woDv2_iDv4_f", "%opencl.image2d_wo_t*", "<2 x i32>"))
        .yieldExactly(
            "%opencl.image1d_wo_t = type opaque "
                + access.formatted("image1d_woiDv4_f", "%opencl.image1d_wo_t*", "i32"));
  }

  @Test
  void anImageKeepsItsDimensionsWhereTheTexelOrAnotherBuiltinWouldSuffer() {
    assertEdits(
            new FlattenImages(),
            "declare <4 x i32> @_Z11read_imagei14ocl_image3d_roDv4_i(ptr, <4 x i32>)")
        .yieldNothing();
    assertEdits(
            new FlattenImages(),
            """
            declare <4 x i32> @_Z11read_imagei14ocl_image2d_roDv2_i(ptr, <2 x i32>)
            declare i32 @_Z16get_image_height14ocl_image2d_ro(ptr)
            """)
        .yieldNothing();
  }

  @Test
  void anUncommonTypeGainsNoArithmetic() {
    assertEdits(
            new PlainProducers(new Suspects("")),
            "declare bfloat @g() define bfloat @f() { %a = call bfloat @g() ret bfloat %a }")
        .yieldNothing();
  }

  @Test
  void twoCallsOfOrdinaryDeclarationsBecomeOne() {
    assertEdits(
            new MergeCalls(),
            """
            declare void @g(half)
            declare void @h(i8)
            define void @f() {
              call void @g(half 1.0)
              call void @h(i8 2)
              ret void
            }
            """)
        .yieldExactly(
            "define void @f() { call void @both(half 1.0, i8 2) ret void } declare void @both(half, i8)");
  }

  @Test
  void aForcedTailCallBecomesPlainWhenItNoLongerMatchesItsCaller() {
    String module =
        """
        declare i8 @g(i8)
        define i8 @f(i8 %a) {
          %b = add i8 %a, 1
          %c = musttail call i8 @g(i8 %b)
          ret i8 %c
        }
        """;

    assertEdits(new DropResults(), module)
        .include(
            "declare i8 @g(i8) define void @f(i8 %a) { %b = add i8 %a, 1 %c = call i8 @g(i8 %b) ret void }");
    assertEdits(new ReuseValues(), module)
        .include(
            "declare i8 @g(i8) define i8 @f(i8 %a) { %c = musttail call i8 @g(i8 %a) ret i8 %c }");
  }

  @Test
  void aResolverKeepsItsType() {
    assertEdits(new DropResults(), "@i = ifunc void (), ptr @r define ptr @r() { ret ptr null }")
        .yieldNothing();
  }

  @Test
  void aVariableStaysThreadLocalWhileItsAddressIsAskedFor() {
    String module =
        """
        @g = thread_local global i8 0
        declare ptr @llvm.threadlocal.address.p0(ptr)
        define void @f() {
          %p = call ptr @llvm.threadlocal.address.p0(ptr @g)
          ret void
        }
        """;

    assertEdits(new DropModifiers(), module).yieldNothing();
    assertEdits(new SimplifyOperands(), module).yieldNothing();
  }
}
