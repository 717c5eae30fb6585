# Compiles each file of kernels to SPIR-V, in out/.
CLFLAGS = -target spir64 -cl-std=CL1.2 -O2 -emit-llvm -Xclang -no-opaque-pointers

all: out/blend.spv out/scale.spv

out/%.spv: %.cl
	@mkdir -p out
	clang-15 -c $(CLFLAGS) $< -o out/$*.bc
	llvm-spirv-15 out/$*.bc -o $@
