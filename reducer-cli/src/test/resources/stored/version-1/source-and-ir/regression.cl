// RUN: clang -c -target spir64 -emit-llvm %s -o %t.t.bc
// RUN: llvm-spirv %t.t.bc -o %t.t.spv

// Guards against llvm-spirv: InvalidFunctionCall: Unexpected llvm intrinsic: llvm.uadd.sat.i32 at SPIRVWriter.cpp:3837.

uint f(uint a, uint b) {
  return a + b < a ? ~0 : a + b;
}
