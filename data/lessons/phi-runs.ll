; LESSON: What a PHI does when it runs
; PASSES: break-crit-edges,lcssa
; ARGUMENTS: 30, 12
; ORDER: 15
; PART: SSA form
; INTRO:
;   A PHI takes the input of the edge that control has just come along, and all the PHIs of a
;   block do so at once.
;
;   This is Euclid's algorithm, called with 30 and 12. Press the full stop key to walk through it,
;   and watch the second lap. %b becomes 6, and %a, on the row below, takes %b. It gets 12, the
;   value from before the edge. One after the other, both would be 6.

define i32 @gcd(i32 %x, i32 %y) {
entry:
  br label %loop

loop:
  %b = phi i32 [ %y, %entry ], [ %rest, %loop ]
  %a = phi i32 [ %x, %entry ], [ %b, %loop ]
  %rest = urem i32 %a, %b
  %more = icmp ne i32 %rest, 0
  br i1 %more, label %loop, label %exit

exit:
  ret i32 %b
}

; STEP: edit:insert-block
;   A processor has no PHIs, so in the end they become copies. The copies belong on the edge: at
;   the end of %loop they would also run on the way to %exit, and spoil the %b that is returned.
;   So the back edge gets a block of its own, and the PHIs now name that block.

; STEP: edit:insert op:phi
;   A PHI with one input has nothing to choose. It still reads on the edge, so it holds %b as the
;   last lap left it.
;
;   Try it: run the pipeline reg2mem, go to its end, and walk through the call. The block on the
;   back edge loads both inputs before it stores either. That is what "at once" costs.
