; PIPELINE: explain-gep-phi

define void @dead_cycle(ptr %start, i1 %more) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %p, i64 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

define ptr @defined_by_itself(ptr %p) {
entry:
  %first = getelementptr i8, ptr %p, i64 1
  br label %join
nowhere:
  %itself = getelementptr i8, ptr %itself, i64 1
  br label %join
join:
  %either = phi ptr [ %first, %entry ], [ %itself, %nowhere ]
  %next = getelementptr i8, ptr %either, i64 1
  ret ptr %next
}

define void @above_catchswitch(ptr %a, ptr %b) personality ptr @__CxxFrameHandler3 {
entry:
  %first = getelementptr i8, ptr %a, i64 4
  invoke void @risky() to label %again unwind label %dispatch
again:
  %second = getelementptr i8, ptr %b, i64 4
  invoke void @risky() to label %fine unwind label %dispatch
fine:
  ret void
dispatch:
  %p = phi ptr [ %first, %entry ], [ %second, %again ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch []
  store i8 0, ptr %p
  catchret from %pad to label %fine
}

declare void @risky()
declare i32 @__CxxFrameHandler3(...)

; ======== Expected, written by test_golden.py ========
; ---- explain-gep-phi
; In @dead_cycle:
; 1. delete-dead: Delete %p, %next
;      - %p = phi ptr [ %start, %entry ], [ %next, %loop ]
;      - %next = getelementptr i8, ptr %p, i64 1
; 2. sum-up: GEPs: 1 → 0. Pointers live around a loop: 1 → 0
; In @defined_by_itself:
; 3. decline-phi-of-geps: Leave %either as a PHI of GEPs
; 4. create-operand-phi: Create %either.base for the bases of the GEPs that enter %either
;      at: among the PHIs at the top of the block
;      + %either.base = phi ptr [ %p, %entry ], [ %itself, %nowhere ]
; 5. fold-gep-of-phi: Base %next on %either.sunk in place of %either
;      at: just before its use
;      + %either.sunk = getelementptr i8, ptr %either.base, i64 1
;      ~ %next = getelementptr i8, ptr %either.sunk, i64 1
; 6. fold-gep-of-gep: Merge %either.sunk into %next
;      ~ %next = getelementptr i8, ptr %either.base, i64 2
; 7. delete-dead: Delete %either.sunk
;      - %either.sunk = getelementptr i8, ptr %either.base, i64 1
; 8. delete-dead: Delete %either
;      - %either = phi ptr [ %first, %entry ], [ %itself, %nowhere ]
; 9. delete-dead: Delete %first
;      - %first = getelementptr i8, ptr %p, i64 1
; 10. sum-up: GEPs: 3 → 2. Pointers live around a loop: 0 → 0
; In @above_catchswitch:
; 11. decline-phi-of-geps: Leave %p as a PHI of GEPs
; 12. sum-up: GEPs: 2 → 2. Pointers live around a loop: 0 → 0
; Result:
; define void @dead_cycle(ptr %start, i1 %more) {
; entry:
;   br label %loop
;
; loop:
;   br i1 %more, label %loop, label %done
;
; done:
;   ret void
; }
;
; define ptr @defined_by_itself(ptr %p) {
; entry:
;   br label %join
;
; nowhere:
;   %itself = getelementptr i8, ptr %itself, i64 1
;   br label %join
;
; join:
;   %either.base = phi ptr [ %p, %entry ], [ %itself, %nowhere ]
;   %next = getelementptr i8, ptr %either.base, i64 2
;   ret ptr %next
; }
;
; define void @above_catchswitch(ptr %a, ptr %b) personality ptr @__CxxFrameHandler3 {
; entry:
;   %first = getelementptr i8, ptr %a, i64 4
;   invoke void @risky()
;           to label %again unwind label %dispatch
;
; again:
;   %second = getelementptr i8, ptr %b, i64 4
;   invoke void @risky()
;           to label %fine unwind label %dispatch
;
; fine:
;   ret void
;
; dispatch:
;   %p = phi ptr [ %first, %entry ], [ %second, %again ]
;   %switch = catchswitch within none [label %handler] unwind to caller
;
; handler:
;   %pad = catchpad within %switch []
;   store i8 0, ptr %p, align 1
;   catchret from %pad to label %fine
; }
