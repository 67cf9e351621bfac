; LESSON: An optimisation that makes a loop worse
; PASSES: explain-gep-phi
; BUG-PASSES: explain-gep-phi<before-fix>
; ORDER: 140
; PART: Bugs in real passes
; INTRO:
;   Two pointer additions in a row can merge into one, even across a PHI. LLVM used to do that
;   when the addition itself came back round a loop, and so made the loop need another register.
;
;   %cursor steps along a line of text. Both of its inputs are “a pointer plus 1”, and %next
;   adds 1 more.

define i8 @skip_spaces(ptr %line) {
entry:
  %second = getelementptr inbounds i8, ptr %line, i64 1
  br label %scan

scan:
  %cursor = phi ptr [ %second, %entry ], [ %next, %scan ]
  %next = getelementptr inbounds i8, ptr %cursor, i64 1
  %char = load i8, ptr %next
  %blank = icmp eq i8 %char, 32
  br i1 %blank, label %scan, label %exit

exit:
  ret i8 %char
}

; FIX-STEP: rule:decline-fold-into-itself
;   The pattern matches: a GEP of a PHI of GEPs. But one of those GEPs is %next itself, so
;   merging cannot get rid of it. The fix is to check for that, and do nothing.

; FIX-STEP: #last
;   One PHI and one addition a lap: the loop was already as good as it gets. Look at it before
;   the fix to see what the fold would do.

; BUG-STEP: rule:create-operand-phi
;   Both inputs of %cursor are some base plus 1, so a new PHI picks the base. On the back edge
;   that base is %cursor itself: %cursor.base trails it by one lap.

; BUG-STEP: rule:fold-gep-into-itself
;   %cursor.base plus 1 equals %cursor, so this is correct. Now two GEPs stand in a row.

; BUG-STEP: rule:fold-gep-of-gep
;   Plus 1 and plus 1 make plus 2. In code without a loop, the old PHI would now be dead. Here
;   %cursor.base still uses it.

; BUG-STEP: #last
;   Each lap still has one addition, but now two pointers go round the loop. Every step was
;   correct and the IR verifies: only counting shows that it got worse.
