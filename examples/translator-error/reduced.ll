target triple = "spir64"

@g = global i2 0
