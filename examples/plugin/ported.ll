; A kernel for an AMD GPU, retargeted to x86 with one of the GPU's intrinsics left in.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @llvm.amdgcn.workitem.id.x()

define float @scale(float %x, float %gain) {
  %product = fmul float %x, %gain
  %shifted = fadd float %product, 1.0
  ret float %shifted
}

define void @amplify(float* %samples, i32 %count, float %gain) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %id, %count
  br i1 %inside, label %work, label %done

work:
  %place = getelementptr float, float* %samples, i32 %id
  %old = load float, float* %place
  %new = call float @scale(float %old, float %gain)
  store float %new, float* %place
  br label %done

done:
  ret void
}
