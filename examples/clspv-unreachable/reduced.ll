@g = addrspace(3) global i32 undef

define void @f() {
  %a = getelementptr i8, ptr addrspace(3) @g, i32 1
  ret void
}
