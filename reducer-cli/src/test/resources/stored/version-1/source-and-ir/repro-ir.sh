#!/usr/bin/env bash
# Shows this failure, and exits with the command's status:
#   llvm-spirv: InvalidFunctionCall: Unexpected llvm intrinsic: llvm.uadd.sat.i32 at SPIRVWriter.cpp:3837
# To try another build, set LLVM_SPIRV.

tool() {
  case $1 in /*) ;; */*) set -- "$PWD/$1" "$2" ;; esac
  command -v "$1" || { echo "$1 not found: put it on PATH, or set $2" >&2; return 127; }
}
LLVM_SPIRV=${LLVM_SPIRV:-llvm-spirv-15}
LLVM_SPIRV=$(tool "$LLVM_SPIRV" LLVM_SPIRV) || exit

work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT
cd -- "$(dirname -- "$0")" && cp -R reduced.bc "$work" && cd "$work" || exit
ulimit -c 0

"$LLVM_SPIRV" reduced.bc -o t.spv
