; PIPELINE: explain-structurizecfg

declare void @abort()
declare void @work(i32)

define i32 @days(i32 %month) {
entry:
  switch i32 %month, label %end [
    i32 2, label %february
    i32 4, label %short
    i32 1, label %end
    i32 6, label %short
  ]

february:
  br label %end

short:
  %thirty = phi i32 [ 30, %entry ], [ 30, %entry ]
  br label %end

end:
  %days = phi i32 [ 31, %entry ], [ 31, %entry ], [ 28, %february ], [ %thirty, %short ]
  ret i32 %days
}

define i32 @return_or_abort(i1 %broken, i32 %value) {
entry:
  br i1 %broken, label %fail, label %fine

fail:
  call void @abort()
  unreachable

fine:
  ret i32 %value
}

define void @endless() {
entry:
  br label %serve

serve:
  %count = phi i32 [ 0, %entry ], [ %next, %serve ]
  call void @work(i32 %count)
  %next = add i32 %count, 1
  br label %serve
}

define i32 @never_entered() {
entry:
  br label %end

orphan:
  br label %end

end:
  %answer = phi i32 [ 1, %entry ], [ 2, %orphan ]
  ret i32 %answer
}

; ======== Expected, written by test_golden.py ========
; ---- explain-structurizecfg
; In @days:
; 1. lower-switch: Lower the switch in %entry
;      + %test.short
;      + %case.february = icmp eq i32 %month, 2
;      + br i1 %case.february, label %february, label %test.short
;      + %case.short = icmp eq i32 %month, 4
;      + %case.short1 = icmp eq i32 %month, 6
;      + %case.short2 = or i1 %case.short, %case.short1
;      + br i1 %case.short2, label %short, label %end
;      ~ %thirty = phi i32 [ 30, %test.short ]
;      ~ %days = phi i32 [ 31, %test.short ], [ 28, %february ], [ %thirty, %short ]
;      - switch i32 %month, label %end [ i32 2, label %february i32 4, label %short i32 1, label %end i32 6, label %short ]
; 2. already-structured: The region from %test.short to %end is already structured
; 3. order-blocks: Order the region from %entry to %end
; 4. gather-predicate: %entry leads to %test.short if %case.february is false
; 5. insert-flow: Insert %Flow to run or skip %test.short
;      + %Flow
;      + %run.test.short = phi i1 [ false, %february ], [ true, %entry ]
;      + br i1 %run.test.short, label %test.short, label %end
;      ~ br label %Flow
;      ~ br i1 %case.february, label %february, label %Flow
; 6. insert-join: Insert %Flow1 to join %short, %test.short
;      + %Flow1
;      + br label %end
;      ~ br label %Flow1
;      ~ br i1 %case.short2, label %short, label %Flow1
; 7. carry-value: Carry the value for %days through %Flow
;      at: among the PHIs at the top of the block
;      + %days.Flow = phi i32 [ 28, %february ], [ poison, %entry ]
; 8. carry-value: Carry the value for %days through %Flow1
;      at: among the PHIs at the top of the block
;      + %days.Flow1 = phi i32 [ %thirty, %short ], [ 31, %test.short ]
; 9. rebuild-phi: Give %days its values by way of %Flow1, %Flow
;      ~ %days = phi i32 [ %days.Flow1, %Flow1 ], [ %days.Flow, %Flow ]
; 10. sort-blocks: List the blocks in the order that they run
;      > %february
;      > %Flow
; 11. simplify-one-value: Replace %days.Flow with 28: one value besides poison
;      ~ %days = phi i32 [ %days.Flow1, %Flow1 ], [ 28, %Flow ]
;      - %days.Flow = phi i32 [ 28, %february ], [ poison, %entry ]
; 12. count-phis: PHIs left in @days: 4
; In @return_or_abort:
; 13. unify-exits: Add %unified.exit as the only exit
;      + %unified.exit
;      + %result = phi i32
;      + ret i32 %result
; 14. unify-unreachable: Leave through %unified.exit from %fail
;      + br label %unified.exit
;      ~ %result = phi i32 [ poison, %fail ]
;      - unreachable
; 15. unify-return: Leave through %unified.exit from %fine
;      + br label %unified.exit
;      ~ %result = phi i32 [ poison, %fail ], [ %value, %fine ]
;      - ret i32 %value
; 16. order-blocks: Order the region from %entry to %unified.exit
; 17. gather-predicate: %entry leads to %fine if %broken is false
; 18. insert-flow: Insert %Flow to run or skip %fine
;      + %Flow
;      + %run.fine = phi i1 [ false, %fail ], [ true, %entry ]
;      + br i1 %run.fine, label %fine, label %unified.exit
;      ~ br label %Flow
;      ~ br i1 %broken, label %fail, label %Flow
; 19. carry-value: Carry the value for %result through %Flow
;      at: among the PHIs at the top of the block
;      + %result.Flow = phi i32 [ poison, %fail ], [ poison, %entry ]
; 20. rebuild-phi: Give %result its values by way of %Flow
;      ~ %result = phi i32 [ %value, %fine ], [ %result.Flow, %Flow ]
; 21. simplify-all-poison: Replace %result.Flow with poison: nothing but poison
;      ~ %result = phi i32 [ %value, %fine ], [ poison, %Flow ]
;      - %result.Flow = phi i32 [ poison, %fail ], [ poison, %entry ]
; 22. simplify-one-value: Replace %result with %value: one value besides poison
;      ~ ret i32 %value
;      - %result = phi i32 [ %value, %fine ], [ poison, %Flow ]
; 23. count-phis: PHIs left in @return_or_abort: 1
; In @endless:
; 24. unify-exits: Add %unified.exit as the only exit
;      + %unified.exit
;      + unreachable
; 25. open-endless-loop: Give the endless loop at %serve an exit
;      at: on a back edge
;      + %endless
;      + br i1 false, label %unified.exit, label %serve
;      ~ br label %endless
;      ~ %count = phi i32 [ 0, %entry ], [ %next, %endless ]
; 26. already-structured: The region from %serve to %unified.exit is already structured
; In @never_entered:
; 27. delete-unreachable: Delete unreachable %orphan
;      ~ %answer = phi i32 [ 1, %entry ]
;      - br label %end
;      - %orphan
; Result:
; define i32 @days(i32 %month) {
; entry:
;   %case.february = icmp eq i32 %month, 2
;   br i1 %case.february, label %february, label %Flow
;
; february:
;   br label %Flow
;
; Flow:
;   %run.test.short = phi i1 [ false, %february ], [ true, %entry ]
;   br i1 %run.test.short, label %test.short, label %end
;
; test.short:
;   %case.short = icmp eq i32 %month, 4
;   %case.short1 = icmp eq i32 %month, 6
;   %case.short2 = or i1 %case.short, %case.short1
;   br i1 %case.short2, label %short, label %Flow1
;
; short:
;   %thirty = phi i32 [ 30, %test.short ]
;   br label %Flow1
;
; Flow1:
;   %days.Flow1 = phi i32 [ %thirty, %short ], [ 31, %test.short ]
;   br label %end
;
; end:
;   %days = phi i32 [ %days.Flow1, %Flow1 ], [ 28, %Flow ]
;   ret i32 %days
; }
;
; define i32 @return_or_abort(i1 %broken, i32 %value) {
; entry:
;   br i1 %broken, label %fail, label %Flow
;
; fail:
;   call void @abort()
;   br label %Flow
;
; Flow:
;   %run.fine = phi i1 [ false, %fail ], [ true, %entry ]
;   br i1 %run.fine, label %fine, label %unified.exit
;
; fine:
;   br label %unified.exit
;
; unified.exit:
;   ret i32 %value
; }
;
; define void @endless() {
; entry:
;   br label %serve
;
; serve:
;   %count = phi i32 [ 0, %entry ], [ %next, %endless ]
;   call void @work(i32 %count)
;   %next = add i32 %count, 1
;   br label %endless
;
; endless:
;   br i1 false, label %unified.exit, label %serve
;
; unified.exit:
;   unreachable
; }
;
; define i32 @never_entered() {
; entry:
;   br label %end
;
; end:
;   %answer = phi i32 [ 1, %entry ]
;   ret i32 %answer
; }
