target triple = "spir64"

define void @f() {
  br label %bb1

bb1:
  br label %bb2

bb2:
  br i1 false, label %bb2, label %bb1, !llvm.loop !0
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
