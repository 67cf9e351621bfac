; A location list with a floating-point constant. llc repeats its bytes in comments, zeros too.
target triple = "x86_64-unknown-linux-gnu"

declare double @next()

define double @settle() !dbg !3 {
  #dbg_value(double 0.0, !5, !DIExpression(), !7)
  %first = call double @next(), !dbg !7
  #dbg_value(double %first, !5, !DIExpression(), !7)
  %twice = fadd double %first, 1.0, !dbg !7
  ret double %twice, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "settle.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "settle", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "level", scope: !3, type: !6)
!6 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!7 = !DILocation(line: 1, scope: !3)
