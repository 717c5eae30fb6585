; RUN: llvm-as %s -o %t.bc
; RUN: llvm-spirv %t.bc -o %t.t.spv

; Guards against llvm-spirv: InvalidFunctionCall: Unexpected llvm intrinsic: llvm.uadd.sat.i32 at SPIRVWriter.cpp:3837.

target triple = "spir64"

define void @f() {
  %a = call i32 @llvm.uadd.sat.i32(i32 0, i32 0)
  ret void
}

declare i32 @llvm.uadd.sat.i32(i32, i32)
