; PIPELINE: explain-scalarizer

define <3 x i32> @shuffle(<2 x i32> %used, <2 x i32> %ignored, i32 %x) {
  %with = insertelement <2 x i32> %used, i32 %x, i64 0
  %mixed = shufflevector <2 x i32> %with, <2 x i32> %ignored, <3 x i32> <i32 1, i32 poison, i32 0>
  ret <3 x i32> %mixed
}

; An i1 can only name lanes 0 and 1.
define i8 @variable_index(<3 x i8> %v, i1 %narrow, i32 %wide) {
  %with = insertelement <3 x i8> %v, i8 7, i1 %narrow
  %picked = extractelement <3 x i8> %with, i32 %wide
  ret i8 %picked
}

define i8 @past_the_end(<2 x i8> %v) {
  %frozen = freeze <2 x i8> %v
  %nothing = extractelement <2 x i8> %frozen, i32 2
  ret i8 %nothing
}

define <2 x float> @widen(<4 x i16> %v) {
  %wide = bitcast <4 x i16> %v to <2 x float>
  ret <2 x float> %wide
}

define <2 x i32> @from_scalar(double %d) {
  %halves = bitcast double %d to <2 x i32>
  ret <2 x i32> %halves
}

; ======== Expected, written by test_golden.py ========
; ---- explain-scalarizer
; In @shuffle:
; 1. scatter: Scatter %used into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %used.e0 = extractelement <2 x i32> %used, i32 0
;      + %used.e1 = extractelement <2 x i32> %used, i32 1
; 2. split-insert: Note that the lanes of %with are %x, %used.e1
; 3. split-shuffle: Note that the lanes of %mixed are %used.e1, poison, %x
; 4. gather: Gather the lanes of %mixed into %mixed.upto2
;      at: straight after the definition
;      + %mixed.upto0 = insertelement <3 x i32> poison, i32 %used.e1, i32 0
;      + %mixed.upto2 = insertelement <3 x i32> %mixed.upto0, i32 %x, i32 2
;      ~ ret <3 x i32> %mixed.upto2
; 5. delete-vector: Delete %mixed
;      - %mixed = shufflevector <2 x i32> %with, <2 x i32> %ignored, <3 x i32> <i32 1, i32 poison, i32 0>
; 6. delete-vector: Delete %with
;      - %with = insertelement <2 x i32> %used, i32 %x, i64 0
; 7. delete-lanes: Delete the unused lanes of %used
;      - %used.e0 = extractelement <2 x i32> %used, i32 0
; In @variable_index:
; 8. scatter: Scatter %v into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %v.e0 = extractelement <3 x i8> %v, i32 0
;      + %v.e1 = extractelement <3 x i8> %v, i32 1
;      + %v.e2 = extractelement <3 x i8> %v, i32 2
; 9. split-variable-insert: Let each lane of %with test the index
;      at: just before the instruction that is being split
;      + %with.is0 = icmp eq i1 %narrow, false
;      + %with.i0 = select i1 %with.is0, i8 7, i8 %v.e0
;      + %with.is1 = icmp eq i1 %narrow, true
;      + %with.i1 = select i1 %with.is1, i8 7, i8 %v.e1
; 10. split-variable-extract: Pick %picked from the lanes of %with
;      at: just before the instruction that is being split
;      + %picked.is1 = icmp eq i32 %wide, 1
;      + %picked.upto1 = select i1 %picked.is1, i8 %with.i1, i8 %with.i0
;      + %picked.is2 = icmp eq i32 %wide, 2
;      + %picked.upto2 = select i1 %picked.is2, i8 %v.e2, i8 %picked.upto1
;      ~ ret i8 %picked.upto2
;      - %picked = extractelement <3 x i8> %with, i32 %wide
; 11. delete-vector: Delete %with
;      - %with = insertelement <3 x i8> %v, i8 7, i1 %narrow
; In @past_the_end:
; 12. scatter: Scatter %v into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %v.e0 = extractelement <2 x i8> %v, i32 0
;      + %v.e1 = extractelement <2 x i8> %v, i32 1
; 13. split-operator: Compute %frozen lane by lane
;      at: just before the instruction that is being split
;      + %frozen.i0 = freeze i8 %v.e0
;      + %frozen.i1 = freeze i8 %v.e1
; 14. split-extract: Replace %nothing with poison
;      ~ ret i8 poison
;      - %nothing = extractelement <2 x i8> %frozen, i32 2
; 15. delete-vector: Delete %frozen
;      - %frozen = freeze <2 x i8> %v
; 16. delete-lanes: Delete the unused lanes of %frozen
;      - %frozen.i1 = freeze i8 %v.e1
;      - %frozen.i0 = freeze i8 %v.e0
; 17. delete-lanes: Delete the unused lanes of %v
;      - %v.e1 = extractelement <2 x i8> %v, i32 1
;      - %v.e0 = extractelement <2 x i8> %v, i32 0
; In @widen:
; 18. scatter: Scatter %v into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %v.e0 = extractelement <4 x i16> %v, i32 0
;      + %v.e1 = extractelement <4 x i16> %v, i32 1
;      + %v.e2 = extractelement <4 x i16> %v, i32 2
;      + %v.e3 = extractelement <4 x i16> %v, i32 3
; 19. regroup-bitcast: Regroup the bits of %v as 2 × float
;      at: just before the instruction that is being split
;      + %wide.i0.piece = zext i16 %v.e0 to i32
;      + %wide.i0.piece1 = zext i16 %v.e1 to i32
;      + %wide.i0.up = shl i32 %wide.i0.piece1, 16
;      + %wide.i0.joined = or i32 %wide.i0.piece, %wide.i0.up
;      + %wide.i0 = bitcast i32 %wide.i0.joined to float
;      + %wide.i1.piece = zext i16 %v.e2 to i32
;      + %wide.i1.piece2 = zext i16 %v.e3 to i32
;      + %wide.i1.up = shl i32 %wide.i1.piece2, 16
;      + %wide.i1.joined = or i32 %wide.i1.piece, %wide.i1.up
;      + %wide.i1 = bitcast i32 %wide.i1.joined to float
; 20. gather: Gather the lanes of %wide into %wide.upto1
;      at: straight after the definition
;      + %wide.upto0 = insertelement <2 x float> poison, float %wide.i0, i32 0
;      + %wide.upto1 = insertelement <2 x float> %wide.upto0, float %wide.i1, i32 1
;      ~ ret <2 x float> %wide.upto1
; 21. delete-vector: Delete %wide
;      - %wide = bitcast <4 x i16> %v to <2 x float>
; In @from_scalar:
; 22. regroup-bitcast: Regroup the bits of %d as 2 × i32
;      at: just before the instruction that is being split
;      + %d.bits = bitcast double %d to i64
;      + %halves.i0 = trunc i64 %d.bits to i32
;      + %d.bits1 = bitcast double %d to i64
;      + %halves.i1.down = lshr i64 %d.bits1, 32
;      + %halves.i1 = trunc i64 %halves.i1.down to i32
; 23. gather: Gather the lanes of %halves into %halves.upto1
;      at: straight after the definition
;      + %halves.upto0 = insertelement <2 x i32> poison, i32 %halves.i0, i32 0
;      + %halves.upto1 = insertelement <2 x i32> %halves.upto0, i32 %halves.i1, i32 1
;      ~ ret <2 x i32> %halves.upto1
; 24. delete-vector: Delete %halves
;      - %halves = bitcast double %d to <2 x i32>
; Result:
; define <3 x i32> @shuffle(<2 x i32> %used, <2 x i32> %ignored, i32 %x) {
;   %used.e1 = extractelement <2 x i32> %used, i32 1
;   %mixed.upto0 = insertelement <3 x i32> poison, i32 %used.e1, i32 0
;   %mixed.upto2 = insertelement <3 x i32> %mixed.upto0, i32 %x, i32 2
;   ret <3 x i32> %mixed.upto2
; }
;
; define i8 @variable_index(<3 x i8> %v, i1 %narrow, i32 %wide) {
;   %v.e0 = extractelement <3 x i8> %v, i32 0
;   %v.e1 = extractelement <3 x i8> %v, i32 1
;   %v.e2 = extractelement <3 x i8> %v, i32 2
;   %with.is0 = icmp eq i1 %narrow, false
;   %with.i0 = select i1 %with.is0, i8 7, i8 %v.e0
;   %with.is1 = icmp eq i1 %narrow, true
;   %with.i1 = select i1 %with.is1, i8 7, i8 %v.e1
;   %picked.is1 = icmp eq i32 %wide, 1
;   %picked.upto1 = select i1 %picked.is1, i8 %with.i1, i8 %with.i0
;   %picked.is2 = icmp eq i32 %wide, 2
;   %picked.upto2 = select i1 %picked.is2, i8 %v.e2, i8 %picked.upto1
;   ret i8 %picked.upto2
; }
;
; define i8 @past_the_end(<2 x i8> %v) {
;   ret i8 poison
; }
;
; define <2 x float> @widen(<4 x i16> %v) {
;   %v.e0 = extractelement <4 x i16> %v, i32 0
;   %v.e1 = extractelement <4 x i16> %v, i32 1
;   %v.e2 = extractelement <4 x i16> %v, i32 2
;   %v.e3 = extractelement <4 x i16> %v, i32 3
;   %wide.i0.piece = zext i16 %v.e0 to i32
;   %wide.i0.piece1 = zext i16 %v.e1 to i32
;   %wide.i0.up = shl i32 %wide.i0.piece1, 16
;   %wide.i0.joined = or i32 %wide.i0.piece, %wide.i0.up
;   %wide.i0 = bitcast i32 %wide.i0.joined to float
;   %wide.i1.piece = zext i16 %v.e2 to i32
;   %wide.i1.piece2 = zext i16 %v.e3 to i32
;   %wide.i1.up = shl i32 %wide.i1.piece2, 16
;   %wide.i1.joined = or i32 %wide.i1.piece, %wide.i1.up
;   %wide.i1 = bitcast i32 %wide.i1.joined to float
;   %wide.upto0 = insertelement <2 x float> poison, float %wide.i0, i32 0
;   %wide.upto1 = insertelement <2 x float> %wide.upto0, float %wide.i1, i32 1
;   ret <2 x float> %wide.upto1
; }
;
; define <2 x i32> @from_scalar(double %d) {
;   %d.bits = bitcast double %d to i64
;   %halves.i0 = trunc i64 %d.bits to i32
;   %d.bits1 = bitcast double %d to i64
;   %halves.i1.down = lshr i64 %d.bits1, 32
;   %halves.i1 = trunc i64 %halves.i1.down to i32
;   %halves.upto0 = insertelement <2 x i32> poison, i32 %halves.i0, i32 0
;   %halves.upto1 = insertelement <2 x i32> %halves.upto0, i32 %halves.i1, i32 1
;   ret <2 x i32> %halves.upto1
; }
