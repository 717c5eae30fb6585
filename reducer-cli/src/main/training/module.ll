target datalayout = "e-i64:64-v16:16"
target triple = "spir64"

%tile = type { [4 x i32], <2 x float> }

@weights = internal addrspace(2) constant [3 x i32] [i32 1, i32 2, i32 1], align 4

declare spir_func i64 @_Z12get_local_idj(i32) #0

define internal spir_func i32 @blend(i32 noundef %a, i32 %b) #0 !dbg !3 {
  %slot = alloca i32, align 4
  store i32 %a, i32* %slot, align 4
  %value = load i32, i32* %slot, align 4
  %ratio = udiv i32 %value, %b, !dbg !6
  ret i32 %ratio
}

define spir_kernel void @histogram(%tile addrspace(1)* %tiles, i32 %count) !kernel_arg_type !5 {
entry:
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %first = trunc i64 %id to i32
  br label %loop

loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %bin = getelementptr inbounds %tile, %tile addrspace(1)* %tiles, i32 %i, i32 0, i32 1
  %weight = load i32, i32 addrspace(2)* getelementptr ([3 x i32], [3 x i32] addrspace(2)* @weights, i64 0, i64 1)
  %blended = call spir_func i32 @blend(i32 %i, i32 %weight)
  store i32 %blended, i32 addrspace(1)* %bin, align 4
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

done:
  ret void
}

attributes #0 = { nounwind "frame-pointer"="none" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "blend", file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !{!"tile*", !"int"}
!6 = !DILocation(line: 10, column: 66, scope: !3)
