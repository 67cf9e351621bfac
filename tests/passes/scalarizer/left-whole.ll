; PIPELINE: explain-scalarizer

define <vscale x 2 x i32> @scalable(<vscale x 2 x i32> %v) {
  %twice = add <vscale x 2 x i32> %v, %v
  ret <vscale x 2 x i32> %twice
}

define <2048 x i8> @huge(<2048 x i8> %v) {
  %twice = add <2048 x i8> %v, %v
  ret <2048 x i8> %twice
}

define i32 @accesses(ptr %p) {
  %port = load volatile <2 x i32>, ptr %p
  %packed = load <8 x i1>, ptr %p
  store <8 x i1> %packed, ptr %p
  %lane = extractelement <2 x i32> %port, i32 1
  ret i32 %lane
}

define i32 @across_lanes(<2 x i32> %v) {
  %twice = shl <2 x i32> %v, splat (i32 1)
  %total = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %twice)
  ret i32 %total
}

; ======== Expected, written by test_golden.py ========
; ---- explain-scalarizer
; In @scalable:
; 1. decline-split: Keep %twice whole here
; In @huge:
; 2. decline-split: Keep %twice whole here
; In @accesses:
; 3. decline-split: Keep %port whole here
; 4. decline-split: Keep %packed whole here
; 5. decline-split: Keep %packed whole here
; 6. decline-split: Keep %port whole here
; In @across_lanes:
; 7. scatter: Scatter %v into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %v.e0 = extractelement <2 x i32> %v, i32 0
;      + %v.e1 = extractelement <2 x i32> %v, i32 1
; 8. split-operator: Compute %twice lane by lane
;      at: just before the instruction that is being split
;      + %twice.i0 = shl i32 %v.e0, 1
;      + %twice.i1 = shl i32 %v.e1, 1
; 9. decline-split: Keep %twice whole here
; 10. gather: Gather the lanes of %twice into %twice.upto1
;      at: straight after the definition
;      + %twice.upto0 = insertelement <2 x i32> poison, i32 %twice.i0, i32 0
;      + %twice.upto1 = insertelement <2 x i32> %twice.upto0, i32 %twice.i1, i32 1
;      ~ %total = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %twice.upto1)
; 11. delete-vector: Delete %twice
;      - %twice = shl <2 x i32> %v, splat (i32 1)
; Result:
; define <vscale x 2 x i32> @scalable(<vscale x 2 x i32> %v) {
;   %twice = add <vscale x 2 x i32> %v, %v
;   ret <vscale x 2 x i32> %twice
; }
;
; define <2048 x i8> @huge(<2048 x i8> %v) {
;   %twice = add <2048 x i8> %v, %v
;   ret <2048 x i8> %twice
; }
;
; define i32 @accesses(ptr %p) {
;   %port = load volatile <2 x i32>, ptr %p, align 8
;   %packed = load <8 x i1>, ptr %p, align 1
;   store <8 x i1> %packed, ptr %p, align 1
;   %lane = extractelement <2 x i32> %port, i32 1
;   ret i32 %lane
; }
;
; define i32 @across_lanes(<2 x i32> %v) {
;   %v.e0 = extractelement <2 x i32> %v, i32 0
;   %v.e1 = extractelement <2 x i32> %v, i32 1
;   %twice.i0 = shl i32 %v.e0, 1
;   %twice.i1 = shl i32 %v.e1, 1
;   %twice.upto0 = insertelement <2 x i32> poison, i32 %twice.i0, i32 0
;   %twice.upto1 = insertelement <2 x i32> %twice.upto0, i32 %twice.i1, i32 1
;   %total = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %twice.upto1)
;   ret i32 %total
; }
