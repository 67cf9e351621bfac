; PIPELINE: explain-gep-phi

define ptr @both_in_bounds(ptr %p, i64 %i, i8 %j) {
  %inner = getelementptr inbounds nuw i32, ptr %p, i64 1
  %outer = getelementptr inbounds nuw i32, ptr %inner, i64 2
  ret ptr %outer
}

define ptr @one_in_bounds(ptr %p, i64 %i, i8 %j) {
  %inner = getelementptr i32, ptr %p, i64 9
  %outer = getelementptr inbounds i32, ptr %inner, i64 -8
  ret ptr %outer
}

; Each offset fits, but their sum need not: nusw goes and nuw stays.
define ptr @sum_may_overflow(ptr %p, i64 %i, i8 %j) {
  %inner = getelementptr nusw nuw i8, ptr %p, i64 %i
  %outer = getelementptr nusw nuw i8, ptr %inner, i8 %j
  ret ptr %outer
}

; 100 + 100 does not fit in an i8.
define ptr @narrow_indices(ptr %p, i64 %i, i8 %j) {
  %inner = getelementptr i32, ptr %p, i8 100
  %outer = getelementptr i32, ptr %inner, i8 100
  ret ptr %outer
}

define ptr @deeper(ptr %p, i64 %i, i8 %j) {
  %inner = getelementptr inbounds { i8, [4 x i32] }, ptr %p, i64 %i, i32 1
  %outer = getelementptr inbounds [4 x i32], ptr %inner, i64 0, i8 %j
  ret ptr %outer
}

define ptr @bytes(ptr %p, i64 %i, i8 %j) {
  %inner = getelementptr i32, ptr %p, i64 3
  %outer = getelementptr i16, ptr %inner, i64 -1
  ret ptr %outer
}

define ptr @scalable(ptr %p, i64 %i, i8 %j) {
  %inner = getelementptr <vscale x 2 x i32>, ptr %p, i64 1
  %outer = getelementptr i16, ptr %inner, i64 1
  ret ptr %outer
}

define <2 x ptr> @vector(ptr %p, i64 %i, i8 %j) {
  %inner = getelementptr i32, ptr %p, i64 1
  %outer = getelementptr i32, ptr %inner, <2 x i64> <i64 0, i64 1>
  ret <2 x ptr> %outer
}

; ======== Expected, written by test_golden.py ========
; ---- explain-gep-phi
; In @both_in_bounds:
; 1. fold-gep-of-gep: Merge %inner into %outer
;      ~ %outer = getelementptr inbounds nuw i32, ptr %p, i64 3
; 2. delete-dead: Delete %inner
;      - %inner = getelementptr inbounds nuw i32, ptr %p, i64 1
; 3. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @one_in_bounds:
; 4. fold-gep-of-gep: Merge %inner into %outer
;      ~ %outer = getelementptr i32, ptr %p, i64 1
; 5. delete-dead: Delete %inner
;      - %inner = getelementptr i32, ptr %p, i64 9
; 6. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @sum_may_overflow:
; 7. fold-gep-of-gep: Merge %inner into %outer
;      + %j.offset = sext i8 %j to i64
;      + %outer.sum = add i64 %i, %j.offset
;      ~ %outer = getelementptr nuw i8, ptr %p, i64 %outer.sum
; 8. delete-dead: Delete %inner
;      - %inner = getelementptr nusw nuw i8, ptr %p, i64 %i
; 9. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @narrow_indices:
; 10. fold-gep-of-gep: Merge %inner into %outer
;      ~ %outer = getelementptr i32, ptr %p, i64 200
; 11. delete-dead: Delete %inner
;      - %inner = getelementptr i32, ptr %p, i8 100
; 12. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @deeper:
; 13. fold-gep-of-gep: Merge %inner into %outer
;      at: in the place of the outer GEP
;      + %outer = getelementptr inbounds { i8, [4 x i32] }, ptr %p, i64 %i, i32 1, i8 %j
;      ~ ret ptr %outer
;      - %outer = getelementptr inbounds [4 x i32], ptr %inner, i64 0, i8 %j
; 14. delete-dead: Delete %inner
;      - %inner = getelementptr inbounds { i8, [4 x i32] }, ptr %p, i64 %i, i32 1
; 15. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @bytes:
; 16. fold-gep-of-gep: Merge %inner into %outer
;      at: in the place of the outer GEP
;      + %outer = getelementptr i8, ptr %p, i64 10
;      ~ ret ptr %outer
;      - %outer = getelementptr i16, ptr %inner, i64 -1
; 17. delete-dead: Delete %inner
;      - %inner = getelementptr i32, ptr %p, i64 3
; 18. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @scalable:
; 19. decline-gep-of-gep: Do not merge %inner into %outer
; 20. sum-up: GEPs: 2 → 2. Pointers live around a loop: 0 → 0
; In @vector:
; 21. decline-gep-of-gep: Do not merge %inner into %outer
; 22. sum-up: GEPs: 2 → 2. Pointers live around a loop: 0 → 0
; Result:
; define ptr @both_in_bounds(ptr %p, i64 %i, i8 %j) {
;   %outer = getelementptr inbounds nuw i32, ptr %p, i64 3
;   ret ptr %outer
; }
;
; define ptr @one_in_bounds(ptr %p, i64 %i, i8 %j) {
;   %outer = getelementptr i32, ptr %p, i64 1
;   ret ptr %outer
; }
;
; define ptr @sum_may_overflow(ptr %p, i64 %i, i8 %j) {
;   %j.offset = sext i8 %j to i64
;   %outer.sum = add i64 %i, %j.offset
;   %outer = getelementptr nuw i8, ptr %p, i64 %outer.sum
;   ret ptr %outer
; }
;
; define ptr @narrow_indices(ptr %p, i64 %i, i8 %j) {
;   %outer = getelementptr i32, ptr %p, i64 200
;   ret ptr %outer
; }
;
; define ptr @deeper(ptr %p, i64 %i, i8 %j) {
;   %outer = getelementptr inbounds { i8, [4 x i32] }, ptr %p, i64 %i, i32 1, i8 %j
;   ret ptr %outer
; }
;
; define ptr @bytes(ptr %p, i64 %i, i8 %j) {
;   %outer = getelementptr i8, ptr %p, i64 10
;   ret ptr %outer
; }
;
; define ptr @scalable(ptr %p, i64 %i, i8 %j) {
;   %inner = getelementptr <vscale x 2 x i32>, ptr %p, i64 1
;   %outer = getelementptr i16, ptr %inner, i64 1
;   ret ptr %outer
; }
;
; define <2 x ptr> @vector(ptr %p, i64 %i, i8 %j) {
;   %inner = getelementptr i32, ptr %p, i64 1
;   %outer = getelementptr i32, ptr %inner, <2 x i64> <i64 0, i64 1>
;   ret <2 x ptr> %outer
; }
