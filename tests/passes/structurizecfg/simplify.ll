; PIPELINE: explain-structurizecfg

define i32 @nothing_but_poison(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right

left:
  br label %join

right:
  br label %join

join:
  %picked = phi i32 [ poison, %left ], [ %x, %right ]
  ret i32 %picked
}

; %x might be poison, so it cannot stand in for undef.
define i32 @undef_is_a_value(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %outer, label %join

outer:
  br i1 %d, label %inner, label %join

inner:
  br label %join

join:
  %picked = phi i32 [ 0, %entry ], [ undef, %outer ], [ %x, %inner ]
  ret i32 %picked
}

; ======== Expected, written by test_golden.py ========
; ---- explain-structurizecfg
; In @nothing_but_poison:
; 1. order-blocks: Order the region from %entry to %join
; 2. gather-predicate: %entry leads to %right if %c is false
; 3. insert-flow: Insert %Flow to run or skip %right
;      + %Flow
;      + %run.right = phi i1 [ false, %left ], [ true, %entry ]
;      + br i1 %run.right, label %right, label %join
;      ~ br label %Flow
;      ~ br i1 %c, label %left, label %Flow
; 4. carry-value: Carry the value for %picked through %Flow
;      at: among the PHIs at the top of the block
;      + %picked.Flow = phi i32 [ poison, %left ], [ poison, %entry ]
; 5. rebuild-phi: Give %picked its values by way of %Flow
;      ~ %picked = phi i32 [ %x, %right ], [ %picked.Flow, %Flow ]
; 6. simplify-all-poison: Replace %picked.Flow with poison: nothing but poison
;      ~ %picked = phi i32 [ %x, %right ], [ poison, %Flow ]
;      - %picked.Flow = phi i32 [ poison, %left ], [ poison, %entry ]
; 7. count-phis: PHIs left in @nothing_but_poison: 2
; In @undef_is_a_value:
; 8. already-structured: The region from %outer to %join is already structured
; 9. order-blocks: Order the region from %entry to %join
; 10. insert-join: Insert %Flow to join %inner, %outer
;      + %Flow
;      + br label %join
;      ~ br label %Flow
;      ~ br i1 %d, label %inner, label %Flow
; 11. carry-value: Carry the value for %picked through %Flow
;      at: among the PHIs at the top of the block
;      + %picked.Flow = phi i32 [ %x, %inner ], [ undef, %outer ]
; 12. rebuild-phi: Give %picked its values by way of %Flow
;      ~ %picked = phi i32 [ 0, %entry ], [ %picked.Flow, %Flow ]
; 13. count-phis: PHIs left in @undef_is_a_value: 2
; Result:
; define i32 @nothing_but_poison(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %left, label %Flow
;
; left:
;   br label %Flow
;
; Flow:
;   %run.right = phi i1 [ false, %left ], [ true, %entry ]
;   br i1 %run.right, label %right, label %join
;
; right:
;   br label %join
;
; join:
;   %picked = phi i32 [ %x, %right ], [ poison, %Flow ]
;   ret i32 %picked
; }
;
; define i32 @undef_is_a_value(i1 %c, i1 %d, i32 %x) {
; entry:
;   br i1 %c, label %outer, label %join
;
; outer:
;   br i1 %d, label %inner, label %Flow
;
; inner:
;   br label %Flow
;
; Flow:
;   %picked.Flow = phi i32 [ %x, %inner ], [ undef, %outer ]
;   br label %join
;
; join:
;   %picked = phi i32 [ 0, %entry ], [ %picked.Flow, %Flow ]
;   ret i32 %picked
; }
