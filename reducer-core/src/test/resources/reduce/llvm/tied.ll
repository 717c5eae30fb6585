; Constructs that tie one part of a module to another.
target triple = "x86_64-unknown-linux-gnu"

@counter = thread_local global i32 0
@picked = ifunc i32 (i32), ptr @resolve

declare ptr @llvm.threadlocal.address.p0(ptr)
declare void @forwarded(ptr, ...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1 immarg)
declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>)

define internal ptr @resolve() {
  %p = select i1 true, ptr @twice, ptr @next
  ret ptr %p
}

define fastcc i32 @twice(i32 %n) {
  %r = shl i32 %n, 1
  ret i32 %r
}

define fastcc i32 @next(i32 %n) {
  %p = call ptr @llvm.threadlocal.address.p0(ptr @counter)
  %c = load i32, ptr %p
  %m = add i32 %n, %c
  %r = musttail call fastcc i32 @twice(i32 %m)
  ret i32 %r
}

define void @thunk(ptr byval(i64) %this, ...) {
  store i64 3, ptr %this
  musttail call void (ptr, ...) @forwarded(ptr byval(i64) %this, ...)
  ret void
}

define i32 @leap(i32 %n) {
entry:
  %r = callbr i32 asm "", "=r,r,!i,!i"(i32 %n) to label %fall [label %one, label %other]

fall:
  %p = call i32 @picked(i32 %r)
  br label %end

one:
  %q = call fastcc i32 @next(i32 %n)
  br label %end

other:
  br label %end

end:
  %v = phi i32 [ %p, %fall ], [ %q, %one ], [ 2, %other ]
  ret i32 %v
}

define i32 @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 16, i1 false)
  %v = load <4 x i32>, ptr %to
  %m = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %v, <4 x i32> <i32 1, i32 2, i32 3, i32 4>)
  %e = extractelement <4 x i32> %m, i32 1
  call void (ptr, ...) @forwarded(ptr %to, i32 %e)
  ret i32 %e
}
