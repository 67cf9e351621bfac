; LESSON: Nothing stands between PHIs
; PASSES: explain-scalarizer
; BUG-PASSES: explain-scalarizer<before-fix>
; ORDER: 110
; PART: Bugs in real passes
; INTRO:
;   The scalarizer splits vectors into lanes. It used to extract the lanes straight after the
;   vector's definition, even when that was a PHI with another PHI below it.
;
;   This loop runs two Fibonacci sequences side by side. The PHI %older takes %newer round the back
;   edge, so it needs the lanes of %newer before that PHI has been split.

define <2 x i32> @fibonacci(<2 x i32> %seed, i32 %n) {
entry:
  br label %loop

loop:
  %older = phi <2 x i32> [ zeroinitializer, %entry ], [ %newer, %loop ]
  %newer = phi <2 x i32> [ %seed, %entry ], [ %sum, %loop ]
  %left = phi i32 [ %n, %entry ], [ %fewer, %loop ]
  %sum = add <2 x i32> %older, %newer
  %fewer = sub i32 %left, 1
  %done = icmp eq i32 %fewer, 0
  br i1 %done, label %exit, label %loop

exit:
  ret <2 x i32> %newer
}

; FIX-STEP: rule:scatter value:%newer.e0
;   %newer is a PHI, so its extracts go after the last PHI of the block, below %left. That is the
;   whole fix.

; BUG-STEP: rule:scatter value:%newer.e0
;   The extracts go straight after %newer, and so above the PHI %left. The block is malformed
;   already, but these extracts will be deleted, and the verifier only looks when the pass ends.

; STEP: rule:use-real-lanes value:%older.i0
;   %newer has lanes of its own now, and its extracts are dead. They stay where they are until the
;   clean-up.

; FIX-STEP: rule:gather
;   The ret needs %newer whole. The vector is rebuilt at the first instruction that is not a PHI,
;   which is below all of them.

; BUG-STEP: #fault
;   The vector is rebuilt at the first instruction that is not a PHI. That is one of the dead
;   extracts, above %left. The extracts will go, but these insertelements stay: this is the step
;   that breaks the IR for good.

; FIX-STEP: #last
;   All the arithmetic is on scalars now, and the PHIs stand together at the top.

; BUG-STEP: #last
;   The pass is done, and the PHI %left is still cut off from the others. PHIs all take effect at
;   once, on entry to the block, so nothing can run between two of them.
