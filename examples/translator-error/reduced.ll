target triple = "spir64"

@g = external global i2
