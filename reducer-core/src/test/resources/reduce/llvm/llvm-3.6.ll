%struct.pair = type { i32, float }

@.str = private unnamed_addr constant [3 x i8] c"%d\00", align 1

define i32 @f(%struct.pair* byval, i32) #0 {
  %3 = getelementptr inbounds %struct.pair* %0, i32 0, i32 0
  %4 = load i32* %3, align 4, !tbaa !0
  %5 = icmp sgt i32 %4, %1
  br i1 %5, label %6, label %8

; <label>:6
  %7 = call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([3 x i8]* @.str, i32 0, i32 0), i32 %4)
  br label %8

; <label>:8
  %9 = phi i32 [ %7, %6 ], [ 0, %2 ]
  ret i32 %9
}

declare i32 @printf(i8*, ...)

attributes #0 = { nounwind "no-frame-pointer-elim"="true" }

!opencl.kernels = !{!2}

!0 = metadata !{metadata !1, metadata !1, i64 0}
!1 = metadata !{metadata !"int"}
!2 = metadata !{i32 (%struct.pair*, i32)* @f}
