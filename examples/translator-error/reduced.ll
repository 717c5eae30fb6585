target triple = "spir64"

define void @f() {
  switch i2 0, label %bb1 [
  ]

bb1:
  ret void
}
