; What the instrumented kernel calls. Each word between braces is filled in for a run.

; A check reads this byte if all is well, and otherwise an address that names the fault.
@reduce.well = addrspace(2) constant i8 0

@reduce.iterations = addrspace(1) global [{items} x i32] zeroinitializer
@reduce.draws = addrspace(1) global [{items} x i32] zeroinitializer

; Oclgrind finds a builtin by its name alone, so these cannot clash with the kernel's declarations.
declare spir_func i32 @_Z20get_global_linear_id.reduce()
declare spir_func i64 @_Z13get_global_id.reduce(i32)
declare spir_func i64 @_Z15get_global_size.reduce(i32)
declare spir_func i64 @_Z12get_local_id.reduce(i32)
declare spir_func i64 @_Z14get_local_size.reduce(i32)
declare spir_func i64 @_Z12get_group_id.reduce(i32)
declare spir_func i64 @_Z14get_num_groups.reduce(i32)
declare spir_func double @_Z4fabsd.reduce(double)
declare spir_func double @_Z3fmaddd.reduce(double, double, double)

define spir_func i32 @reduce.count([{items} x i32] addrspace(1)* %counters) {
  %item = call spir_func i32 @_Z20get_global_linear_id.reduce()
  %own = getelementptr [{items} x i32], [{items} x i32] addrspace(1)* %counters, i32 0, i32 %item
  %old = load i32, i32 addrspace(1)* %own
  %new = add i32 %old, 1
  store i32 %new, i32 addrspace(1)* %own
  ret i32 %new
}

define spir_func void @reduce.iterate() {
  %count = call spir_func i32 @reduce.count([{items} x i32] addrspace(1)* @reduce.iterations)
  %tooMany = icmp uge i32 %count, {iterations}
  br i1 %tooMany, label %stop, label %go
stop:
  %fault = load volatile i8, i8 addrspace(2)* inttoptr (i32 {tooLong} to i8 addrspace(2)*)
  unreachable
go:
  ret void
}

; With these ids, the work-items run from the last to the first.
define spir_func i64 @reduce.reversed.get_global_id(i32 %dimension) {
  %id = call spir_func i64 @_Z13get_global_id.reduce(i32 %dimension)
  %size = call spir_func i64 @_Z15get_global_size.reduce(i32 %dimension)
  %reversed = call spir_func i64 @reduce.reverse(i64 %id, i64 %size)
  ret i64 %reversed
}

define spir_func i64 @reduce.reversed.get_local_id(i32 %dimension) {
  %id = call spir_func i64 @_Z12get_local_id.reduce(i32 %dimension)
  %size = call spir_func i64 @_Z14get_local_size.reduce(i32 %dimension)
  %reversed = call spir_func i64 @reduce.reverse(i64 %id, i64 %size)
  ret i64 %reversed
}

define spir_func i64 @reduce.reversed.get_group_id(i32 %dimension) {
  %id = call spir_func i64 @_Z12get_group_id.reduce(i32 %dimension)
  %size = call spir_func i64 @_Z14get_num_groups.reduce(i32 %dimension)
  %reversed = call spir_func i64 @reduce.reverse(i64 %id, i64 %size)
  ret i64 %reversed
}

define spir_func i64 @reduce.reverse(i64 %id, i64 %size) {
  %last = sub i64 %size, 1
  %reversed = sub i64 %last, %id
  ret i64 %reversed
}

; A number whose size is between 1 and 2. The run with the opposite sign draws its negation.
define spir_func double @reduce.draw() {
  %count = call spir_func i32 @reduce.count([{items} x i32] addrspace(1)* @reduce.draws)
  %seeded = mul i32 %count, {seed}
  %high = lshr i32 %seeded, 15
  %mixed = xor i32 %seeded, %high
  %hash = mul i32 %mixed, -2048144789
  %whole = sitofp i32 %hash to double
  %fraction = fdiv double %whole, 2147483648.0
  %isNegative = icmp slt i32 %hash, 0
  %one = select i1 %isNegative, double -1.0, double 1.0
  %draw = fadd double %one, %fraction
  %signed = fmul double %draw, {sign}
  ret double %signed
}

; Another value that an operation may give. Denormals may be flushed, and a NaN has no fixed sign.
; Under relaxed rules, neither has a zero, and an infinity or a NaN may be anything.
define spir_func double @reduce.perturb(double %x, double %relative, double %absolute, double %leastNormal) {
  %draw = call spir_func double @reduce.draw()
  %size = call spir_func double @_Z4fabsd.reduce(double %x)
  %error = call spir_func double @_Z3fmaddd.reduce(double %size, double %relative, double %absolute)
  %near = call spir_func double @_Z3fmaddd.reduce(double %error, double %draw, double %x)
  %isExact = fcmp oeq double %error, 0.0
  %moved = select i1 %isExact, double %x, double %near
  %movedSize = call spir_func double @_Z4fabsd.reduce(double %moved)
  %isTiny = fcmp olt double %movedSize, %leastNormal
  %zeroSign = select i1 {relaxed}, double %draw, double %moved
  %zero = fmul double %zeroSign, 0.0
  %finite = select i1 %isTiny, double %zero, double %moved
  %isNan = fcmp uno double %x, 0.0
  %bits = bitcast double %x to i64
  %flippedBits = xor i64 %bits, -9223372036854775808
  %flipped = bitcast i64 %flippedBits to double
  %isFlipped = fcmp olt double %draw, 0.0
  %nan = select i1 %isFlipped, double %flipped, double %x
  %strict = select i1 %isNan, double %nan, double %x
  %anything = fmul double {sign}, {anything}
  %special = select i1 {relaxed}, double %anything, double %strict
  %isFinite = fcmp olt double %size, 0x7FF0000000000000
  %result = select i1 %isFinite, double %finite, double %special
  ret double %result
}

define spir_func i1 @reduce.isExact.fadd(double %sum, double %a, double %b) {
  %otherB = fsub double %sum, %a
  %otherA = fsub double %sum, %b
  %hasB = fcmp oeq double %otherB, %b
  %hasA = fcmp oeq double %otherA, %a
  %isExact = and i1 %hasA, %hasB
  ret i1 %isExact
}

define spir_func i1 @reduce.isExact.fsub(double %difference, double %a, double %b) {
  %negated = fsub double 0.0, %b
  %isExact = call spir_func i1 @reduce.isExact.fadd(double %difference, double %a, double %negated)
  ret i1 %isExact
}

define spir_func i1 @reduce.isExact.fmul(double %product, double %a, double %b) {
  %negated = fsub double 0.0, %product
  %error = call spir_func double @_Z3fmaddd.reduce(double %a, double %b, double %negated)
  %isExact = fcmp oeq double %error, 0.0
  ret i1 %isExact
}
