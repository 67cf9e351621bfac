; int twice(int n) {
;   int sum = n;
;   sum = sum * 2;
;   return sum;
; }
define i32 @twice(i32 %n) !dbg !3 {
entry:
  %sum = alloca i32
    #dbg_declare(ptr %sum, !6, !DIExpression(), !7)
  store i32 %n, ptr %sum, !dbg !7
  %old = load i32, ptr %sum, !dbg !8
  %new = mul i32 %old, 2, !dbg !8
  store i32 %new, ptr %sum, !dbg !8
  %result = load i32, ptr %sum, !dbg !9
  ret i32 %result, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{!5, !5})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "sum", scope: !3, file: !1, line: 2, type: !5)
!7 = !DILocation(line: 2, scope: !3)
!8 = !DILocation(line: 3, scope: !3)
!9 = !DILocation(line: 4, scope: !3)
