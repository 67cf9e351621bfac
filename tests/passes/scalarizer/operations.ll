; Flags, metadata and alignment carry over to the lanes as far as they hold.
; PIPELINE: explain-scalarizer

define <2 x i8> @integers(<2 x i16> %a, i1 %flip) {
  %sum = add nuw nsw <2 x i16> %a, <i16 1, i16 2>
  %half = lshr exact <2 x i16> %sum, splat (i16 1)
  %less = icmp samesign ult <2 x i16> %half, %a
  %low = select <2 x i1> %less, <2 x i16> %half, <2 x i16> %a
  %either = select i1 %flip, <2 x i16> %low, <2 x i16> %sum
  %narrow = trunc nuw <2 x i16> %either to <2 x i8>
  ret <2 x i8> %narrow
}

define <2 x float> @floats(<2 x float> %a, i32 %power) {
  %minus = fneg nsz <2 x float> %a
  %raised = call afn <2 x float> @llvm.powi.v2f32.i32(<2 x float> %minus, i32 %power)
  %ratio = fdiv <2 x float> %raised, %a, !fpmath !0
  ret <2 x float> %ratio
}

define void @memory(ptr %from, ptr %to) {
  %words = load <3 x i32>, ptr %from, align 16, !invariant.load !{}
  store <3 x i32> %words, ptr %to, align 2
  ret void
}

define <2 x ptr> @addresses(ptr %table, <2 x i64> %rows) {
  %fields = getelementptr inbounds { i8, i32 }, ptr %table, <2 x i64> %rows, <2 x i32> splat (i32 1)
  ret <2 x ptr> %fields
}

!0 = !{float 2.5}

; ======== Expected, written by test_golden.py ========
; ---- explain-scalarizer
; In @integers:
; 1. scatter: Scatter %a into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %a.e0 = extractelement <2 x i16> %a, i32 0
;      + %a.e1 = extractelement <2 x i16> %a, i32 1
; 2. split-operator: Compute %sum lane by lane
;      at: just before the instruction that is being split
;      + %sum.i0 = add nuw nsw i16 %a.e0, 1
;      + %sum.i1 = add nuw nsw i16 %a.e1, 2
; 3. split-operator: Compute %half lane by lane
;      at: just before the instruction that is being split
;      + %half.i0 = lshr exact i16 %sum.i0, 1
;      + %half.i1 = lshr exact i16 %sum.i1, 1
; 4. split-compare: Compare lane by lane for %less
;      at: just before the instruction that is being split
;      + %less.i0 = icmp samesign ult i16 %half.i0, %a.e0
;      + %less.i1 = icmp samesign ult i16 %half.i1, %a.e1
; 5. split-select: Select lane by lane for %low
;      at: just before the instruction that is being split
;      + %low.i0 = select i1 %less.i0, i16 %half.i0, i16 %a.e0
;      + %low.i1 = select i1 %less.i1, i16 %half.i1, i16 %a.e1
; 6. split-select: Select lane by lane for %either
;      at: just before the instruction that is being split
;      + %either.i0 = select i1 %flip, i16 %low.i0, i16 %sum.i0
;      + %either.i1 = select i1 %flip, i16 %low.i1, i16 %sum.i1
; 7. split-cast: Cast each lane of %either to i8
;      at: just before the instruction that is being split
;      + %narrow.i0 = trunc nuw i16 %either.i0 to i8
;      + %narrow.i1 = trunc nuw i16 %either.i1 to i8
; 8. gather: Gather the lanes of %narrow into %narrow.upto1
;      at: straight after the definition
;      + %narrow.upto0 = insertelement <2 x i8> poison, i8 %narrow.i0, i32 0
;      + %narrow.upto1 = insertelement <2 x i8> %narrow.upto0, i8 %narrow.i1, i32 1
;      ~ ret <2 x i8> %narrow.upto1
; 9. delete-vector: Delete %narrow
;      - %narrow = trunc nuw <2 x i16> %either to <2 x i8>
; 10. delete-vector: Delete %either
;      - %either = select i1 %flip, <2 x i16> %low, <2 x i16> %sum
; 11. delete-vector: Delete %low
;      - %low = select <2 x i1> %less, <2 x i16> %half, <2 x i16> %a
; 12. delete-vector: Delete %less
;      - %less = icmp samesign ult <2 x i16> %half, %a
; 13. delete-vector: Delete %half
;      - %half = lshr exact <2 x i16> %sum, splat (i16 1)
; 14. delete-vector: Delete %sum
;      - %sum = add nuw nsw <2 x i16> %a, <i16 1, i16 2>
; In @floats:
; 15. scatter: Scatter %a into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %a.e0 = extractelement <2 x float> %a, i32 0
;      + %a.e1 = extractelement <2 x float> %a, i32 1
; 16. split-operator: Compute %minus lane by lane
;      at: just before the instruction that is being split
;      + %minus.i0 = fneg nsz float %a.e0
;      + %minus.i1 = fneg nsz float %a.e1
; 17. split-intrinsic: Call the intrinsic for each lane of %raised
;      at: just before the instruction that is being split
;      + declare float @llvm.powi.f32.i32(float, i32) #0
;      + %raised.i0 = call afn float @llvm.powi.f32.i32(float %minus.i0, i32 %power)
;      + %raised.i1 = call afn float @llvm.powi.f32.i32(float %minus.i1, i32 %power)
; 18. split-operator: Compute %ratio lane by lane
;      at: just before the instruction that is being split
;      + %ratio.i0 = fdiv float %raised.i0, %a.e0, !fpmath !0
;      + %ratio.i1 = fdiv float %raised.i1, %a.e1, !fpmath !0
; 19. gather: Gather the lanes of %ratio into %ratio.upto1
;      at: straight after the definition
;      + %ratio.upto0 = insertelement <2 x float> poison, float %ratio.i0, i32 0
;      + %ratio.upto1 = insertelement <2 x float> %ratio.upto0, float %ratio.i1, i32 1
;      ~ ret <2 x float> %ratio.upto1
; 20. delete-vector: Delete %ratio
;      - %ratio = fdiv <2 x float> %raised, %a, !fpmath !0
; 21. delete-vector: Delete %raised
;      - %raised = call afn <2 x float> @llvm.powi.v2f32.i32(<2 x float> %minus, i32 %power)
; 22. delete-vector: Delete %minus
;      - %minus = fneg nsz <2 x float> %a
; In @memory:
; 23. split-load: Load %words lane by lane
;      at: just before the instruction that is being split
;      + %words.i0 = load i32, ptr %from, align 16, !invariant.load !1
;      + %from.at1 = getelementptr inbounds i32, ptr %from, i32 1
;      + %words.i1 = load i32, ptr %from.at1, align 4, !invariant.load !1
;      + %from.at2 = getelementptr inbounds i32, ptr %from, i32 2
;      + %words.i2 = load i32, ptr %from.at2, align 8, !invariant.load !1
; 24. split-store: Store %words lane by lane
;      at: just before the instruction that is being split
;      + store i32 %words.i0, ptr %to, align 2
;      + %to.at1 = getelementptr inbounds i32, ptr %to, i32 1
;      + store i32 %words.i1, ptr %to.at1, align 2
;      + %to.at2 = getelementptr inbounds i32, ptr %to, i32 2
;      + store i32 %words.i2, ptr %to.at2, align 2
;      - store <3 x i32> %words, ptr %to, align 2
; 25. delete-vector: Delete %words
;      - %words = load <3 x i32>, ptr %from, align 16, !invariant.load !1
; In @addresses:
; 26. scatter: Scatter %rows into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %rows.e0 = extractelement <2 x i64> %rows, i32 0
;      + %rows.e1 = extractelement <2 x i64> %rows, i32 1
; 27. split-gep: Compute each address in %fields
;      at: just before the instruction that is being split
;      + %fields.i0 = getelementptr inbounds { i8, i32 }, ptr %table, i64 %rows.e0, i32 1
;      + %fields.i1 = getelementptr inbounds { i8, i32 }, ptr %table, i64 %rows.e1, i32 1
; 28. gather: Gather the lanes of %fields into %fields.upto1
;      at: straight after the definition
;      + %fields.upto0 = insertelement <2 x ptr> poison, ptr %fields.i0, i32 0
;      + %fields.upto1 = insertelement <2 x ptr> %fields.upto0, ptr %fields.i1, i32 1
;      ~ ret <2 x ptr> %fields.upto1
; 29. delete-vector: Delete %fields
;      - %fields = getelementptr inbounds { i8, i32 }, ptr %table, <2 x i64> %rows, <2 x i32> splat (i32 1)
; Result:
; define <2 x i8> @integers(<2 x i16> %a, i1 %flip) {
;   %a.e0 = extractelement <2 x i16> %a, i32 0
;   %a.e1 = extractelement <2 x i16> %a, i32 1
;   %sum.i0 = add nuw nsw i16 %a.e0, 1
;   %sum.i1 = add nuw nsw i16 %a.e1, 2
;   %half.i0 = lshr exact i16 %sum.i0, 1
;   %half.i1 = lshr exact i16 %sum.i1, 1
;   %less.i0 = icmp samesign ult i16 %half.i0, %a.e0
;   %less.i1 = icmp samesign ult i16 %half.i1, %a.e1
;   %low.i0 = select i1 %less.i0, i16 %half.i0, i16 %a.e0
;   %low.i1 = select i1 %less.i1, i16 %half.i1, i16 %a.e1
;   %either.i0 = select i1 %flip, i16 %low.i0, i16 %sum.i0
;   %either.i1 = select i1 %flip, i16 %low.i1, i16 %sum.i1
;   %narrow.i0 = trunc nuw i16 %either.i0 to i8
;   %narrow.i1 = trunc nuw i16 %either.i1 to i8
;   %narrow.upto0 = insertelement <2 x i8> poison, i8 %narrow.i0, i32 0
;   %narrow.upto1 = insertelement <2 x i8> %narrow.upto0, i8 %narrow.i1, i32 1
;   ret <2 x i8> %narrow.upto1
; }
;
; define <2 x float> @floats(<2 x float> %a, i32 %power) {
;   %a.e0 = extractelement <2 x float> %a, i32 0
;   %a.e1 = extractelement <2 x float> %a, i32 1
;   %minus.i0 = fneg nsz float %a.e0
;   %minus.i1 = fneg nsz float %a.e1
;   %raised.i0 = call afn float @llvm.powi.f32.i32(float %minus.i0, i32 %power)
;   %raised.i1 = call afn float @llvm.powi.f32.i32(float %minus.i1, i32 %power)
;   %ratio.i0 = fdiv float %raised.i0, %a.e0, !fpmath !0
;   %ratio.i1 = fdiv float %raised.i1, %a.e1, !fpmath !0
;   %ratio.upto0 = insertelement <2 x float> poison, float %ratio.i0, i32 0
;   %ratio.upto1 = insertelement <2 x float> %ratio.upto0, float %ratio.i1, i32 1
;   ret <2 x float> %ratio.upto1
; }
;
; define void @memory(ptr %from, ptr %to) {
;   %words.i0 = load i32, ptr %from, align 16, !invariant.load !1
;   %from.at1 = getelementptr inbounds i32, ptr %from, i32 1
;   %words.i1 = load i32, ptr %from.at1, align 4, !invariant.load !1
;   %from.at2 = getelementptr inbounds i32, ptr %from, i32 2
;   %words.i2 = load i32, ptr %from.at2, align 8, !invariant.load !1
;   store i32 %words.i0, ptr %to, align 2
;   %to.at1 = getelementptr inbounds i32, ptr %to, i32 1
;   store i32 %words.i1, ptr %to.at1, align 2
;   %to.at2 = getelementptr inbounds i32, ptr %to, i32 2
;   store i32 %words.i2, ptr %to.at2, align 2
;   ret void
; }
;
; define <2 x ptr> @addresses(ptr %table, <2 x i64> %rows) {
;   %rows.e0 = extractelement <2 x i64> %rows, i32 0
;   %rows.e1 = extractelement <2 x i64> %rows, i32 1
;   %fields.i0 = getelementptr inbounds { i8, i32 }, ptr %table, i64 %rows.e0, i32 1
;   %fields.i1 = getelementptr inbounds { i8, i32 }, ptr %table, i64 %rows.e1, i32 1
;   %fields.upto0 = insertelement <2 x ptr> poison, ptr %fields.i0, i32 0
;   %fields.upto1 = insertelement <2 x ptr> %fields.upto0, ptr %fields.i1, i32 1
;   ret <2 x ptr> %fields.upto1
; }
