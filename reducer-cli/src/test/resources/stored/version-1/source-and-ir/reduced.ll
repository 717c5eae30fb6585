target triple = "spir64"

define void @f() {
  %a = call i32 @llvm.uadd.sat.i32(i32 0, i32 0)
  ret void
}

declare i32 @llvm.uadd.sat.i32(i32, i32)
