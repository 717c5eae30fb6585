source_filename = "strange.cpp"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop"
module asm "nop"

%0 = type { i8, %"odd name" }
%"odd name" = type <{ i16, [2 x i64] }>

$shared = comdat any

@0 = private constant %0 { i8 1, %"odd name" <{ i16 2, [2 x i64] [i64 3, i64 5000000000] }> }
@1 = global ptr getelementptr inbounds (%0, ptr @0, i32 0, i32 1, i32 1), section "s", align 8
@targets = constant [2 x ptr] [ptr blockaddress(@jump, %3), ptr blockaddress(@jump, %far)]
@info = external constant ptr
@other = alias void (), ptr @shared
@llvm.used = appending global [2 x ptr] [ptr @shared, ptr @targets], section "llvm.metadata"

declare i32 @personality(...)
declare i32 @thrower(i32)
declare i32 @print(ptr, ...)

define linkonce_odr void @shared() comdat { call void asm sideeffect "nop", ""() ret void }

define i32 @jump(ptr %0) {
  %2 = load atomic ptr, ptr %0 syncscope("singlethread") acquire, align 8
  indirectbr ptr %2, [label %3, label %far]

3:
  %4 = cmpxchg weak ptr %0, i32 0, i32 7 seq_cst seq_cst
  extractvalue { i32, i1 } %4, 0
  fence seq_cst
  ret i32 %5

far:
  %"a b" = atomicrmw add ptr @1, i32 2 acq_rel
  call i32 (ptr, ...) @print(ptr @0,
                             i32 %"a b") [ "deopt"(i32 %"a b") ]
  ret i32 %6
}

define i32 @catcher(i32 %n) personality ptr @personality {
entry:
  %r = invoke i32 @thrower(i32 %n)
          to label %fine unwind label %pad

fine:
  call void @other()
  br label %done

pad:
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr @info
  %id = extractvalue { ptr, i32 } %e, 1
  %known = icmp eq i32 %id, 4
  br i1 %known, label %done, label %onward

onward:
  resume { ptr, i32 } %e

done:
  %v = phi i32 [ %r, %fine ], [ %id, %pad ]
  ret i32 %v

dead:
  unreachable
}

define void @funclets() personality ptr @personality {
  %r = invoke i32 @thrower(i32 1) to label %fine unwind label %dispatch

dispatch:
  %s = catchswitch within none [label %handler] unwind to caller

handler:
  %p = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %p to label %fine

fine:
  ret void
}
