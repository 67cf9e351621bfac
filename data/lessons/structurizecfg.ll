; LESSON: PHIs that choose nothing
; PASSES: explain-structurizecfg
; BUG-PASSES: explain-structurizecfg<before-fix>
; ORDER: 130
; PART: Bugs in real passes
; INTRO:
;   A GPU runs many threads in step, so its loops must have one back edge and one exit. Getting
;   there adds PHIs, and LLVM used to keep even those that choose between equal values.
;
;   Every thread counts %y through the same rows. Only %lit differs between threads, and when it
;   is false the loop continues early.

define void @shade_rows(i32 %height, i1 %lit) {
entry:
  br label %row

row:
  %y = phi i32 [ 0, %entry ], [ %y.next, %test ], [ %y.next, %shade ]
  %y.next = add i32 %y, 1
  %done = icmp eq i32 %y, %height
  br i1 %done, label %exit, label %test

test:
  br i1 %lit, label %shade, label %row

shade:
  call void @draw(i32 %y)
  br label %row

exit:
  ret void
}

declare void @draw(i32)

; STEP: rule:insert-join
;   There were two back edges. They now meet in %Flow, where the threads that drew and those
;   that did not come together again.

; STEP: rule:close-loop
;   The exit moves to the bottom too. The way that control came is now data: the PHI %leave.row
;   is true only if %row wanted to leave.

; STEP: rule:carry-value
;   Each new block on the way to %y gets a PHI, without a look at the values. This one picks
;   %y.next or %y.next.

; FIX-STEP: rule:simplify-all-equal
;   The fix looks at the new PHIs again. One whose inputs are all the same is that value.

; FIX-STEP: rule:simplify-one-value
;   Poison may be taken for any value, so let it be %y.next. That is allowed because %y.next
;   dominates this block. One simplification made the next possible, so the fix repeats until
;   none applies.

; FIX-STEP: #last
;   %y is a plain counter again, and visibly the same in every thread. One scalar register can
;   hold it for all of them.

; BUG-STEP: rule:leave-redundant-phi
;   The PHI stays. It stands where the two sides of the branch on %lit meet, so to the analysis
;   of that time it seemed to differ between threads, and so did %y.

; BUG-STEP: #last
;   The result is correct and verifies, but has four PHIs where two would do. %y would take a
;   register in every thread, in place of one for all.
