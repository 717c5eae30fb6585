define void @f(float* %a, i32 %b) {
  %c = alloca [32 x i32]
  br label %bb1

bb1:
  %d = phi i32 [ 0, %0 ], [ %n, %bb3 ]
  %e = icmp ult i32 %d, %b
  br i1 %e, label %bb3, label %bb2

bb2:
  ret void

bb3:
  %f = getelementptr float, float* %a, i32 %d
  %g = load float, float* %f
  %h = fptosi float %g to i32
  %i = icmp slt i32 %h, 0
  %j = select i1 %i, i32 0, i32 %b
  %k = getelementptr [32 x i32], [32 x i32]* %c, i32 0, i32 %j
  %l = load i32, i32* %k
  %m = add i32 %l, 1
  store i32 %m, i32* %k
  %n = add i32 %d, 1
  br label %bb1
}
