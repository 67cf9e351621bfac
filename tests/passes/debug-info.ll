; What replaces an instruction has its line, and a variable follows its value or is optimised out.
; PIPELINE: explain-phi-types,explain-gep-phi,explain-scalarizer

define <2 x i32> @all_three(ptr %p, <2 x i32> %v) !dbg !3 {
entry:
  %bits = load i32, ptr %p, !dbg !10
  br label %next

next:
  %word = phi i32 [ %bits, %entry ], !dbg !11
    #dbg_value(i32 %word, !6, !DIExpression(), !11)
  %number = bitcast i32 %word to float, !dbg !11
  %negated = fneg float %number, !dbg !11
  %inner = getelementptr i8, ptr %p, i64 4, !dbg !12
    #dbg_value(ptr %inner, !7, !DIExpression(), !12)
  %outer = getelementptr i8, ptr %inner, i64 8, !dbg !13
  store float %negated, ptr %outer, !dbg !13
  %square = mul <2 x i32> %v, %v, !dbg !14
    #dbg_value(<2 x i32> %square, !8, !DIExpression(), !14)
  %cube = mul <2 x i32> %square, %v, !dbg !15
    #dbg_value(<2 x i32> %cube, !8, !DIExpression(), !15)
  ret <2 x i32> %cube, !dbg !15
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "all-three.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "all_three", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "word", scope: !3, type: !5)
!7 = !DILocalVariable(name: "inner", scope: !3, type: !9)
!8 = !DILocalVariable(name: "power", scope: !3, type: !9)
!9 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!10 = !DILocation(line: 1, scope: !3)
!11 = !DILocation(line: 2, scope: !3)
!12 = !DILocation(line: 3, scope: !3)
!13 = !DILocation(line: 4, scope: !3)
!14 = !DILocation(line: 5, scope: !3)
!15 = !DILocation(line: 6, scope: !3)

; ======== Expected, written by test_golden.py ========
; ---- explain-phi-types,explain-gep-phi,explain-scalarizer
; In @all_three:
; 1. find-web: Find the web of %word
; 2. find-anchor: %number anchors the web to float
; 3. cast-source: Cast %bits to float
;      at: straight after the definition
;      + %bits.bc = bitcast i32 %bits to float, !dbg !1
; 4. create-phi: Create %word.tc, the float twin of %word
;      at: among the PHIs at the top of the block
;      + %word.tc = phi float [ %bits.bc, %entry ], !dbg !2
; 5. rewire-use: Use %word.tc in place of %number
;      ~ %negated = fneg float %word.tc, !dbg !2
; 6. delete-bitcast: Delete the bitcast %number
;      - %number = bitcast i32 %word to float, !dbg !2
; 7. delete-phi: Delete %word
;      - %word = phi i32 [ %bits, %entry ], !dbg !2
; 8. fold-single-entry-phi: Replace %word.tc with its only input, %bits.bc
;      ~ %negated = fneg float %bits.bc, !dbg !2
;      - %word.tc = phi float [ %bits.bc, %entry ], !dbg !2
; 9. fold-gep-of-gep: Merge %inner into %outer
;      ~ %outer = getelementptr i8, ptr %p, i64 12, !dbg !4
; 10. delete-dead: Delete %inner
;      - %inner = getelementptr i8, ptr %p, i64 4, !dbg !3
; 11. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; 12. scatter: Scatter %v into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %v.e0 = extractelement <2 x i32> %v, i32 0
;      + %v.e1 = extractelement <2 x i32> %v, i32 1
; 13. split-operator: Compute %square lane by lane
;      at: just before the instruction that is being split
;      + %square.i0 = mul i32 %v.e0, %v.e0, !dbg !5
;      + %square.i1 = mul i32 %v.e1, %v.e1, !dbg !5
; 14. split-operator: Compute %cube lane by lane
;      at: just before the instruction that is being split
;      + %cube.i0 = mul i32 %square.i0, %v.e0, !dbg !6
;      + %cube.i1 = mul i32 %square.i1, %v.e1, !dbg !6
; 15. gather: Gather the lanes of %cube into %cube.upto1
;      at: straight after the definition
;      + %cube.upto0 = insertelement <2 x i32> poison, i32 %cube.i0, i32 0, !dbg !6
;      + %cube.upto1 = insertelement <2 x i32> %cube.upto0, i32 %cube.i1, i32 1, !dbg !6
;      ~ ret <2 x i32> %cube.upto1, !dbg !6
; 16. delete-vector: Delete %cube
;      - %cube = mul <2 x i32> %square, %v, !dbg !6
; 17. delete-vector: Delete %square
;      - %square = mul <2 x i32> %v, %v, !dbg !5
; Result:
; define <2 x i32> @all_three(ptr %p, <2 x i32> %v) !dbg !0 {
; entry:
;   %v.e0 = extractelement <2 x i32> %v, i32 0
;   %v.e1 = extractelement <2 x i32> %v, i32 1
;   %bits = load i32, ptr %p, align 4, !dbg !1
;   %bits.bc = bitcast i32 %bits to float, !dbg !1
;   br label %next
;
; next:
;     #dbg_value(float %bits.bc, !7, !DIExpression(), !2)
;   %negated = fneg float %bits.bc, !dbg !2
;     #dbg_value(ptr %p, !8, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value), !3)
;   %outer = getelementptr i8, ptr %p, i64 12, !dbg !4
;   store float %negated, ptr %outer, align 4, !dbg !4
;   %square.i0 = mul i32 %v.e0, %v.e0, !dbg !5
;   %square.i1 = mul i32 %v.e1, %v.e1, !dbg !5
;     #dbg_value(<2 x i32> poison, !9, !DIExpression(), !5)
;   %cube.i0 = mul i32 %square.i0, %v.e0, !dbg !6
;   %cube.i1 = mul i32 %square.i1, %v.e1, !dbg !6
;   %cube.upto0 = insertelement <2 x i32> poison, i32 %cube.i0, i32 0, !dbg !6
;   %cube.upto1 = insertelement <2 x i32> %cube.upto0, i32 %cube.i1, i32 1, !dbg !6
;     #dbg_value(<2 x i32> %cube.upto1, !9, !DIExpression(), !6)
;   ret <2 x i32> %cube.upto1, !dbg !6
; }
