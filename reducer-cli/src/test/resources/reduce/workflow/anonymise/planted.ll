; WORD_1
source_filename = "WORD_2.cl"
target triple = "spir64-WORD_3-unknown"
module asm "WORD_4"

%struct.WORD_5 = type { i32, i8 }
%WORD_6 = type opaque
$WORD_7 = comdat any

@WORD_8 = constant [13 x i8] c"WORD_9\00", section "WORD_10", partition "WORD_11"
@"WORD_12 WORD_13" = global %struct.WORD_5 zeroinitializer
@__WORD_14 = external global %WORD_6
@WORD_15 = alias [13 x i8], ptr @WORD_8

declare void @_Z12WORD_16P12WORD_17(ptr)
declare i32 @_ZN12WORD_1812WORD_19Ev() #0

define void @WORD_7(i32 %WORD_20) comdat gc "WORD_21" !dbg !3 !WORD_22 !4 {
WORD_23: ; WORD_24
  call void asm sideeffect "WORD_25 WORD_26", ""(), !dbg !5
  call void @_Z12WORD_16P12WORD_17(ptr @__WORD_14) [ "WORD_27"(i32 %WORD_20) ]
  %WORD_28 = call i32 @_ZN12WORD_1812WORD_19Ev()
  fence syncscope("WORD_29") seq_cst
  br label %WORD_30

WORD_30:
  ret void
}

attributes #0 = { "WORD_31"="WORD_32" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!WORD_33 = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "WORD_34", flags: "-DWORD_35", emissionKind: FullDebug)
!1 = !DIFile(filename: "WORD_36.cl", directory: "/WORD_37/WORD_38", source: "WORD_39 WORD_40\0AWORD_41")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "WORD_42", linkageName: "_Z12WORD_43i", spFlags: DISPFlagDefinition, unit: !0)
!4 = !{!"WORD_44"}
!5 = !DILocation(line: 1, scope: !3)
