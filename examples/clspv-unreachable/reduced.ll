@g = external global i32

define void @f() {
  %a = getelementptr i8, ptr @g, i32 1
  ret void
}
